import subprocess
import sys
from textwrap import dedent

import pytest
import tiny_model

from pyrnnlu import Engine


@pytest.fixture(scope="session")
def tiny_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("tiny") / "tiny.rnnlu"
    path.write_bytes(tiny_model.build())
    return path


@pytest.fixture
def tiny(tiny_path):
    with Engine(tiny_path) as engine:
        yield engine


@pytest.fixture(scope="session")
def sentences():
    """Plain sentences of the example's templates, which between them need every pack."""
    return [
        "show me the first email from john smith",
        "tell Zoë that the café is closed",
        "create a folder called receipts",
        "how do I forward an email",
        "did I forward this email",
        "book a meeting with Priya Nair tomorrow at 6:40 pm",
        "ring mum",
        "set a timer for ten minutes",
        "add green tea to the shopping list",
        "turn on the Café Sign",
        "set the freezer to minus 18 degrees",
        "turn off the kettle and lock the front door",
        "cancel that",
    ]


@pytest.fixture(scope="session")
def python():
    """python(script, *arguments) runs it in a process of its own."""

    def run(script, *arguments):
        command = [sys.executable, "-c", dedent(script), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=600)

    return run
