import io
from contextlib import redirect_stderr, redirect_stdout
from functools import cache

import pytest
from arm import Export, compiler_for

from pyrnnlu.cli import main
from pyrnnlu.export import recipe, toolchain
from pyrnnlu.export.targets import TARGETS


@pytest.fixture(scope="session")
def exported(assistant, small_assistant, tmp_path_factory):
    """exported(target) is the example, exported once, with every warning an error. Leave its files as they are."""

    @cache
    def export(name):
        target, folder = TARGETS[name], tmp_path_factory.mktemp(name)
        compiler_for(target)
        model, printed = small_assistant if target.board else assistant, io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(printed), redirect_stderr(printed):
            patch.setattr(recipe, "WARNINGS", [*recipe.WARNINGS, "-Werror"])
            assert main(["export", "-m", str(model), "--target", name, "-o", str(folder)]) == 0, printed.getvalue()
        return Export(target, folder, printed.getvalue())

    return export


@pytest.fixture
def export_sources(small_assistant, tmp_path, monkeypatch):
    """Runs `export` into tmp_path/out as if no compiler were installed, and returns its exit status."""
    monkeypatch.setattr(toolchain, "find_compiler", lambda _: None)

    def export(target, *options, model=small_assistant):
        return main(["export", "-m", str(model), "--target", target, "-o", str(tmp_path / "out"), *map(str, options)])

    return export
