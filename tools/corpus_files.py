"""Where the public corpora are, for the tools that measure accuracy."""

import argparse
import os
from pathlib import Path

from pyrnnlu.data.dataset import Dataset


def corpora_folder(text: str) -> Path:
    if not Path(text, "data").is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} has no folder 'data'; name the corpora, or set PYRNNLU_CORPORA")
    return Path(text)


def add_corpora_argument(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("PYRNNLU_CORPORA", "")
    text = "the folder that holds data/hwu64 and the others; default: $PYRNNLU_CORPORA"
    parser.add_argument("corpora", nargs="?", type=corpora_folder, default=default, help=text)


def add_trial_arguments(parser: argparse.ArgumentParser) -> None:
    """For a tool that trains in its own process."""
    parser.add_argument("--split", choices=("test", "dev"), default="test", help="what to score; choose only on dev")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--prior", metavar="NAME|DIR|none", help="as for pyrnnlu train")
    parser.add_argument("--set", metavar="KEY=VALUE", action="append", default=[], help="as for pyrnnlu train")
    parser.add_argument("--rows", metavar="N", type=int, help="a quick trial on N rows of each command")


def load_split(options: argparse.Namespace, corpus: str, split: str) -> Dataset:
    from pyrnnlu.data import load

    dataset = load([options.corpora / "data" / corpus / f"{split}.jsonl"], language_of(corpus))
    for command in dataset.commands:
        command.examples = command.examples[: options.rows]
    return dataset


def language_of(corpus: str) -> str:
    return "es" if corpus == "fb-es" else "en"
