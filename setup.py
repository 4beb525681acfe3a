import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithSources(build_py):
    """Puts the C sources inside the package, where `pyrnnlu export` finds them."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            inside = Path(self.build_lib, "pyrnnlu/export/c")
            shutil.rmtree(inside, ignore_errors=True)
            for folder in ("csrc", "firmware"):
                shutil.copytree(folder, inside / folder, ignore=shutil.ignore_patterns("*.o"))


setup(
    cffi_modules=["pyrnnlu/_build.py:builder"],
    cmdclass={"build_py": BuildWithSources},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
