"""Training data: one reader a format, into one dataset type."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from .dataset import Dataset

__all__ = ["load"]


def load(sources: Sequence[str | Path], language: str | None = None) -> Dataset:
    """Read files, folders and `home-assistant:xx` into one dataset, or raise DataError.

    `language` overrides what the files say.
    """
    from .sources import read_sources  # late: `pyrnnlu parse` imports this package, and needs no reader

    return read_sources(sources, language)
