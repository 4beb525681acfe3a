"""Writing files so that a crash or a full disk leaves the old one whole."""

import os
from pathlib import Path

from pyrnnlu.errors import Error


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_bytes(content)
            return
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise Error(f"{path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
