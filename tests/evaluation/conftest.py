import json

import pytest
import tiny_model

from pyrnnlu.cli import main


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "tiny.rnnlu"
    path.write_bytes(tiny_model.build())
    return path


@pytest.fixture
def data(tmp_path):
    """data(rows) is the path of a JSON Lines file."""

    def write(rows):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


@pytest.fixture
def run(capsys):
    """run(*arguments) gives the command line's status, output and messages."""

    def call(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return call


@pytest.fixture
def evaluate(run, model):
    def call(*arguments):
        status, output, messages = run("evaluate", "-m", model, "--json", *arguments)
        assert status == 0, messages
        return json.loads(output)

    return call
