"""Compilers and emulators for the tests of Arm targets. A test is skipped where its tools are absent."""

import json
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from pyrnnlu.export import toolchain
from pyrnnlu.export.targets import Target

END_OF_INPUT = b"\x04"
ROOT = Path(__file__).parents[2]
ROWS = [json.loads(row) for row in (ROOT / "tests/cases/assistant.jsonl").read_bytes().splitlines()]
CASES = [row["text"] for row in ROWS]


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return program


def compiler_for(target, find=toolchain.find_compiler):
    return find(target) or pytest.skip(f"no compiler for {target.name}: install {target.package} or the extra 'export'")


def emulator_for(target, cpu=None):
    command = target.emulator.split()
    need(command[0])
    return [*command[:-1], cpu] if cpu else command


def run(command, text=b"", folder=None):
    return subprocess.run([str(word) for word in command], input=text, cwd=folder, capture_output=True, timeout=300)


def succeed(command, folder=None):
    done = run(command, folder=folder)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def lines(*texts):
    return b"".join((text if isinstance(text, bytes) else text.encode()) + b"\n" for text in texts)


def on_host(model, text, *options):
    return run([sys.executable, "-m", "pyrnnlu", "parse", "--json", "-m", model, *options], text)


class Export(NamedTuple):
    target: Target
    folder: Path
    printed: str

    @property
    def model(self):
        return self.folder / "model.rnnlu"

    def command(self, program=None, cpu=None):
        model = [] if self.target.board else [self.model]
        return [*emulator_for(self.target, cpu), program or self.folder / self.target.program, *model]

    def answer(self, text, program=None, cpu=None):
        return run(self.command(program, cpu), text + (END_OF_INPUT if self.target.board else b""), self.folder)

    def answers_as_host(self, text, program=None, cpu=None):
        ours, hosts = self.answer(text, program, cpu), on_host(self.model, text)
        assert ours.stdout.split(b"\n") == hosts.stdout.split(b"\n")
        assert ours.returncode == hosts.returncode
        return ours


@contextmanager
def conversation(command, folder=None):
    """A running program, as a function from a line to its answer."""
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

        def ask(text):
            process.stdin.write(lines(text))
            assert select.select([process.stdout], [], [], 120)[0], "no answer"
            return process.stdout.readline()

        try:
            yield ask
        finally:
            process.kill()
