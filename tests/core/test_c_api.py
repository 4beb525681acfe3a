"""Runs the tests of public_api.c under ASan and UBSan."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from sanitizers import compile_core, compile_with

SOURCE = Path(__file__).with_name("public_api.c")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    compiler, folder = shutil.which("gcc") or shutil.which("clang"), tmp_path_factory.mktemp("api")
    if not compiler:
        pytest.skip("the sanitizers need gcc or clang")
    compile_with(compiler, folder, SOURCE, *compile_core(compiler, folder), "-o", "public_api")
    return folder / "public_api"


@pytest.mark.parametrize("name", re.findall(r"^static void (\w+)\(void\)", SOURCE.read_text(), re.M))
def test_public_api(program, tiny_path, name):
    done = subprocess.run([program, tiny_path, name], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr
