"""Runs a suite of benchmarks on one core, and prints its results as Markdown. Other options go to pytest."""

import argparse
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def named_model(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not Path(path).is_file():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=FILE with a file that exists")
    return name, Path(path)


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    from tools.corpus_files import corpora_folder

    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("suite", choices=["race", "features"])
    add("--models", metavar="DIR", type=Path, required=True, help="holds atis.rnnlu, assistant.rnnlu and so on")
    add("--model", metavar="NAME=FILE", type=named_model, action="append", default=[], help="one that is elsewhere")
    add(
        "--corpora",
        metavar="DIR",
        type=corpora_folder,
        default=os.environ.get("PYRNNLU_CORPORA"),
        help="holds data/atis and so on; default: PYRNNLU_CORPORA",
    )
    add(
        "--tflite-python",
        metavar="FILE",
        default=os.environ.get("PYRNNLU_TFLITE_PYTHON"),
        help="a Python with tflite-runtime; default: PYRNNLU_TFLITE_PYTHON",
    )
    add("--cache", metavar="DIR", type=Path, default=ROOT / "build/benchmarks", help="for trained peers and graphs")
    add("--rounds", metavar="N", type=int, default=5, help="passes over the sentences; default: %(default)s")
    add("--heats", metavar="N", type=int, default=5, help="runs of the whole suite; default: %(default)s")
    add("--chart", metavar="FILE", type=Path, default=ROOT / "docs/figures/speed.png", help="the race's picture")
    options, others = parser.parse_known_args()
    if options.suite == "race" and not options.corpora:
        parser.error("the race needs --corpora, a folder that holds data/")
    if min(options.rounds, options.heats) < 1 or not options.models.is_dir():
        parser.error("--rounds and --heats are at least 1, and --models is a folder")
    return options, others


def main() -> int:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # before NumPy is imported, so that it starts no threads
    options, others = parse_arguments()

    import pytest

    from tools.benchmarks import chart, markdown
    from tools.benchmarks.settings import Settings

    settings = Settings(
        options.models,
        dict(options.model),
        options.corpora,
        options.cache,
        options.rounds,
        options.tflite_python,
        cores,
    )
    arguments = ["-c", str(HERE / "pytest.ini"), str(HERE / f"bench_{options.suite}.py"), *others]
    with redirect_stdout(sys.stderr):
        for _ in range(options.heats):
            if status := pytest.main(arguments, [settings]):
                break
    print(f"Measured on {markdown.machine()}.\n")
    print(import_module(f"tools.benchmarks.{options.suite}_report").report(settings.results))
    chart.draw(settings.results, options.chart)
    return status


if __name__ == "__main__":
    sys.exit(main())
