import argparse
from importlib.resources import files
from pathlib import Path

from pyrnnlu.errors import Error
from pyrnnlu.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", default=".", type=Path)


def run(options: argparse.Namespace) -> None:
    path = options.folder / "assistant.yaml"
    if path.exists():
        raise Error(f"{path} exists, and was left as it is")
    options.folder.mkdir(parents=True, exist_ok=True)
    write_atomically(path, (files("pyrnnlu.data") / "starter.yaml").read_bytes())
    print(f"Wrote {path}. Next: pyrnnlu train {path}")
