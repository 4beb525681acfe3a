import argparse
import gc
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyrnnlu.cli import DEFAULT_MODEL, INTERRUPTED, UsageError, warn
from pyrnnlu.data.dataset import Dataset
from pyrnnlu.errors import Error
from pyrnnlu.files import write_atomically

UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20}


def size(text: str) -> int:
    if not (found := re.fullmatch(r"(\d+(?:\.\d+)?) ?([KM]?)(?:I?B)?", text.strip().upper())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 192K or 1.5M")
    return int(float(found[1]) * UNITS[found[2]])


def seed(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError("a seed is 0 or more")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", nargs="+", help="project files, corpora, or home-assistant:LANGUAGE")
    parser.add_argument("-o", "--output", metavar="MODEL", help=f"default: {DEFAULT_MODEL}, or the model being updated")
    parser.add_argument(
        "--dev", metavar="DATA", action="append", help="sentences to calibrate on; default: some of DATA"
    )
    parser.add_argument("--language", metavar="xx", help="default: the one that the data names, or en")
    parser.add_argument("--budget", metavar="SIZE", type=size, help="the most that the model may take, such as 192K")
    parser.add_argument("--prior", metavar="NAME|DIR|none", help="the sentence encoder to learn general knowledge from")
    parser.add_argument("--seed", metavar="N", type=seed, default=0)
    parser.add_argument(
        "--set", metavar="KEY=VALUE", action="append", default=[], help="change the recipe, such as cell=elman"
    )
    parser.add_argument("--update", metavar="MODEL", help="retrain only one category of this model")
    parser.add_argument("--category", metavar="NAME", help="the one to add, replace, or (if DATA lacks it) remove")


def check_usage(options: argparse.Namespace, output: Path) -> None:
    if bool(options.update) != bool(options.category):
        raise UsageError("--update and --category go together")
    if options.update and options.set:
        raise UsageError("an update keeps the model's recipe: leave out --set")
    if options.update and options.dev:
        warn("--dev is not used: an update keeps the model's calibration")
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise Error(f"{output}: cannot be written")
    if any(
        output.exists() and os.path.exists(path) and output.samefile(path)
        for path in options.data + (options.dev or [])
    ):
        raise UsageError(f"{output} is training data, and would be overwritten")


@contextmanager
def leaving_at_once_on_interrupt() -> Iterator[None]:
    """JAX's threads go on compiling after a KeyboardInterrupt, and crash when Python shuts down under them."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Training makes millions of small objects that last, and hardly any cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(2_000_000)
    try:
        yield
    finally:
        gc.freeze()  # or they would all be searched now, and again at exit
        gc.set_threshold(*usual)


def trained_model(options: argparse.Namespace) -> tuple[Dataset, bytes]:
    from pyrnnlu.data import load
    from pyrnnlu.train.recipe import Recipe
    from pyrnnlu.train.settings import recipe_or_channels

    try:
        recipe = recipe_or_channels(options.set)
    except ValueError as error:
        raise UsageError(f"--set: {error}") from None
    if options.budget and not isinstance(recipe, Recipe):
        raise UsageError("the tagger paper's model has the widths that --set gives it: leave out --budget")
    dataset = load(options.data, options.language)
    dev = load(options.dev, options.language) if options.dev else None
    for message in dataset.warnings:
        warn(message)
    if options.update:
        from pyrnnlu.train.update import update

        return dataset, update(options.update, dataset, options.category, options.prior, options.budget, options.seed)
    from pyrnnlu.train.pipeline import Training
    from pyrnnlu.train.preparation import choose_prior

    prior = choose_prior(options.prior, dataset) if isinstance(recipe, Recipe) or recipe.needs_prior else None
    training = Training(dataset, prior, recipe, options.budget, options.seed)
    for name in recipe.chosen if isinstance(recipe, Recipe) else ():
        if (used := getattr(training.recipe, name)) != getattr(recipe, name):
            warn(f"--set {name}={getattr(recipe, name)} gives way to the model's size, and is {used}")
    return dataset, training.run(dev)


def print_review(dataset: Dataset, content: bytes) -> None:
    from pyrnnlu.train.review import review

    with leaving_at_once_on_interrupt(), collecting_seldom():
        for line in review(dataset, content).lines():
            print(line, file=sys.stderr)


def run(options: argparse.Namespace) -> None:
    started, output = time.monotonic(), Path(options.output or options.update or DEFAULT_MODEL)
    check_usage(options, output)
    with leaving_at_once_on_interrupt(), collecting_seldom():
        dataset, content = trained_model(options)
    write_atomically(output, content)
    print(f"Wrote {output}: {len(content):,} bytes in {time.monotonic() - started:.0f} s.", file=sys.stderr)
    print_review(dataset, content)
