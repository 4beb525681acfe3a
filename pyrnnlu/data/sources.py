"""Finds the format of each source, and runs the readers."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .builder import Builder
from .dataset import Dataset
from .files import read_text
from .jsonl import read_jsonl


def read_sources(sources: Sequence[str | Path], language: str | None) -> Dataset:
    builder = Builder(language)
    documents = []
    for path in map(Path, sources):
        if path.suffix == ".jsonl":
            read_jsonl(path, builder)
        else:
            from .yaml_nodes import parse_yaml

            documents += parse_yaml(read_text(path), str(path))
    if documents:
        from . import project

        project.read_entities(documents, builder)
        project.read_commands(documents, builder)
    return builder.finish()
