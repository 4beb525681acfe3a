"""Prints each Arm target's flash, RAM, stack and instructions for one model, measured under QEMU.

    python -m tools.benchmarks.footprint MODEL SENTENCES.jsonl

Exits with 1 if a target's answers differ from the host's.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pyrnnlu import Engine
from pyrnnlu.errors import Error
from pyrnnlu.export import project, sources, toolchain
from pyrnnlu.export.needs import TooLarge
from pyrnnlu.export.recipe import COMMANDS, MODEL_DATA, Recipe, recipe_for
from pyrnnlu.export.targets import TARGETS
from pyrnnlu.model import Model


class Row(NamedTuple):
    target: str
    kernel: str
    cpu: str | None = None


ROWS = [
    Row("arm", "dotprod", "cortex-a76"),
    Row("arm", "neon"),
    Row("arm", "scalar"),
    Row("armv7", "neon"),
    Row("armv6", "dsp"),
    Row("cortex-m55", "mve"),
    Row("cortex-m4", "dsp"),
    Row("cortex-m0", "scalar"),
]
DIALOGUE = "rnnlu_dialogue_finish"  # a program that never calls it has none of its code
HEADINGS = [
    "Target",
    "Kernel",
    "Core code",
    "Dialogue",
    "Flash",
    "RAM",
    "Stack",
    "Instructions",
    "Word by word",
    "As the host",
]


class Run(NamedTuple):
    answers: list[bytes]
    instructions: int
    stack: int
    functions: Counter[str]


def stress(sentences: list[str]) -> list[str]:
    """Compounds of short sentences, which take the core deepest into its stack."""
    short = sorted(set(sentences), key=lambda text: (len(text.split()), text))[:24]
    return [" and ".join(short[at : at + parts]) for parts in (2, 4, 8) for at in range(0, len(short), 4)] + [
        " and ".join([text] * 8) for text in short
    ]


def as_input(sentences: list[str]) -> bytes:
    return "".join(text.replace("\n", " ") + "\n" for text in sentences).encode()


def built_plugin(name: str, folder: Path) -> Path:
    source, plugin = Path(__file__).with_name(f"{name}.c"), folder / f"{name}.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", plugin], check=True)
    return plugin


class Bench:
    """One row's exported folder."""

    def __init__(self, model: Model, row: Row, folder: Path, plugin: Path) -> None:
        self.row, self.target, self.folder, self.plugin = row, TARGETS[row.target], folder, plugin
        compiler = toolchain.find_compiler(self.target)
        if not compiler:
            raise Error(f"no compiler: install {self.target.package} or the extra 'export'")
        self.compiler = compiler
        self.exported = project.write(model, self.target, folder, compiler)
        self.recipe = recipe_for(self.target, self.exported.board)
        self.objects = self.compile(self.recipe, self.recipe.library + self.recipe.program)
        if row.kernel == "scalar":  # plain scalar kernels; the rest of the core is as always
            self.compile_with(
                sources.names("csrc/kernels/*.c", "csrc/model/check.c"), "-DRNNLU_SCALAR_ONLY", "-fno-tree-vectorize"
            )

    def compile(self, recipe: Recipe, names: list[str]) -> list[str]:
        return toolchain.compile_all(self.compiler, recipe, self.folder, names)

    def compile_with(self, names: list[str], *flags: str) -> None:
        self.compile(self.recipe._replace(flags=[*self.recipe.flags, *flags]), names)

    def core_code(self, *left_out: str) -> int:
        """All that the public functions need, with the compiler's helpers and, on Cortex-M, memcpy and its kin."""
        headers = "".join(map(sources.read, sources.names("csrc/include/*.h")))
        public = [name for name in re.findall(r"^\w.*?\b(rnnlu_\w+)\(", headers, re.M) if name not in left_out]
        # The names of the commands count as the model's.
        (self.folder / "no_program.s").write_text(".globl rnnlu_program\n.set rnnlu_program, 0\n")
        flags = [
            "-nostdlib",
            "-static",
            "-Wl,--gc-sections",
            "-Wl,-e,rnnlu_open",
            "no_program.s",
            *(f"-Wl,-u,{name}" for name in public),
        ]
        names = [name for name in self.recipe.library if name not in (MODEL_DATA, COMMANDS)]
        if self.target.board:
            names.append("firmware/cortex-m/memory.c")
        else:
            flags.append("-Wl,-z,undefs" if self.compiler.is_zig else "-Wl,--unresolved-symbols=ignore-all")
        recipe = self.recipe._replace(link=flags, libraries=["-lgcc"])
        core = toolchain.link(self.compiler, recipe, self.folder, [f"{name}.o" for name in names], "core.elf")
        return toolchain.size_of(core.read_bytes()).flash

    def emulate(self, program: str, sentences: list[str], *options: str) -> list[bytes]:
        emulator, *arguments = self.target.emulator.split()
        arguments = [*arguments[:-1], self.row.cpu] if self.row.cpu else arguments
        command = [emulator, *options, *arguments, program, *([] if self.target.board else ["model.rnnlu"])]
        text = as_input(sentences) + (b"\x04" if self.target.board else b"")
        done = subprocess.run(command, input=text, cwd=self.folder, capture_output=True)
        if done.returncode not in (0, 1) or not done.stdout:
            raise Error(f"{emulator} ended with status {done.returncode}: {done.stderr.decode().strip()}")
        return done.stdout.split(b"\n")[:-1]

    def measure(self, sentences: list[str], feeding: bool = False) -> Run:
        if self.target.board:  # left alone, the firmware feeds whenever it has time, which varies
            self.compile_with(["firmware/cortex-m/main.c"], f"-DFEED_NOW={int(feeding)}")
        toolchain.link(self.compiler, self.recipe, self.folder, self.objects, "measured")
        lines = ["", *sentences, *stress(sentences)]  # counting starts at the first answer
        answers = self.emulate("./measured", lines, "-plugin", f"{self.plugin},report=report.txt")
        report = [line.split() for line in (self.folder / "report.txt").read_text().splitlines()]
        counts = [int(line[1]) for line in report if line[0] == "sentence"][: len(sentences)]
        functions: Counter[str] = Counter()
        for _, name, count in (line for line in report if line[0] == "function"):
            functions[name] += int(count)
        stack = next(int(line[1]) for line in report if line[0] == "stack")
        return Run(answers[1 : 1 + len(sentences)], round(median(counts)), stack, functions)


def measure_row(
    bench: Bench, texts: list[str], count: int, expected: list[bytes], profile: bool
) -> tuple[list[str], bool]:
    """The cells after the kernel's, and whether every answer is the host's. The first `count` texts are counted."""
    counted, sentences = texts[:count], texts if bench.row.target == "arm" else texts[:count]
    board, needs, program = bench.exported.board, bench.exported.needs, bench.exported.program
    assert program
    core = bench.core_code(DIALOGUE)
    runs = [bench.measure(counted)]
    if board:
        runs.append(bench.measure(counted, feeding=True))
    stack = max(run.stack for run in runs)
    flash, ram = (
        program if board else (program.flash + needs["flash"], needs["ram"] + needs["resident"] + needs["cache"])
    )
    answers = [bench.emulate(f"./{bench.target.program}", sentences), *(run.answers for run in runs)]
    different = {at for given in answers for at, answer in enumerate(given) if answer != expected[at]}
    different |= set(range(len(answers[0]), len(sentences)))
    if profile:
        total = runs[0].functions.total()
        shares = (f"{name} {spent / total:.1%}" for name, spent in runs[0].functions.most_common(30))
        print(f"{bench.row.target} {bench.row.kernel}:", ", ".join(shares), file=sys.stderr)
    figures = [f"{figure:,}" for figure in (core, bench.core_code() - core, flash, ram, stack, runs[0].instructions)]
    same = f"{len(sentences) - len(different):,} of {len(sentences):,}"
    return [*figures, f"{runs[1].instructions:,}" if board else "", same], not different


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=(__doc__ or "").split("\n")[0])
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("sentences", metavar="SENTENCES.jsonl", type=Path, help="rows with a `text`")
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    parser.add_argument("--count", type=int, default=200, help="sentences, evenly spread; `arm` answers every one")
    parser.add_argument("--profile", action="store_true", help="also print where the instructions go")
    return parser.parse_args()


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> int:
    options = parse_arguments()
    model, engine = Model.whole(options.model), Engine(options.model)
    texts = [json.loads(line)["text"] for line in options.sentences.read_bytes().splitlines() if line.strip()]
    count = min(options.count, len(texts))
    picked = {at * len(texts) // count for at in range(count)}
    texts = [texts[at] for at in sorted(range(len(texts)), key=lambda at: at not in picked)]
    expected = b"".join(chunk for chunk, _ in engine.answer_lines(as_input(texts))).split(b"\n")
    print(f"Model: {model.header.file_size:,} bytes. Sizes are in bytes; instructions are emulated, for the median")
    print(f"of {count} sentences of {median(len(text.split()) for text in texts[:count]):g} words.\n")
    print_row(HEADINGS)
    print_row(["---"] * 2 + ["--:"] * (len(HEADINGS) - 2))
    all_same = True
    with tempfile.TemporaryDirectory() as scratch:
        plugin = built_plugin("footprint_plugin", Path(scratch))
        for row in (row for row in ROWS if row.target in (options.target or TARGETS)):
            try:
                bench = Bench(model, row, Path(scratch, row.target + row.kernel), plugin)
                cells, same = measure_row(bench, texts, count, expected, options.profile)
            except TooLarge:
                cells, same = ["", "does not fit the stock board", *[""] * 6], True
            except (Error, FileNotFoundError) as error:
                cells, same = ["", f"not measured: {error}", *[""] * 6], False
            all_same &= same
            print_row([f"`{row.target}`", row.kernel, *cells])
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())
