"""Building C programs with the core under ASan and UBSan."""

import subprocess
from pathlib import Path

CORE = Path(__file__).parents[1] / "csrc"
FLAGS = ["-std=c99", "-g", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_with(compiler: str, folder: Path, *arguments: object) -> None:
    command = [compiler, *FLAGS, f"-I{CORE}", f"-I{CORE / 'include'}", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True)


def compile_core(compiler: str, folder: Path, *flags: object) -> list[Path]:
    """Returns the object files."""
    sources = sorted(CORE.rglob("*.c"))
    compile_with(compiler, folder, *flags, "-c", *sources)
    return [folder / f"{source.stem}.o" for source in sources]
