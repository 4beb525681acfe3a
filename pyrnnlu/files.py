"""Writing files so that a crash or a full disk leaves the old one whole."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from pyrnnlu.errors import Error


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe must not be replaced
            Path(path).write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                os.fchmod(file.fileno(), stat.S_IMODE(target.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
