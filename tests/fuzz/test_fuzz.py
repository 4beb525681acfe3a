import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.skipif(not shutil.which("clang"), reason="libFuzzer needs clang")
def test_a_short_seeded_run_of_every_harness_finds_nothing(tmp_path):
    command = [sys.executable, HERE.parents[1] / "tools/fuzz.py", "--share", "0.003", "--folder", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    ran = re.findall(r"^(\w+): [\d,]+ runs", done.stdout, re.M)
    assert sorted(ran) == sorted(source.stem for source in HERE.glob("*.c"))
