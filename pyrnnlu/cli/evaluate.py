import argparse
import json
import os
from functools import cache

from pyrnnlu.cli import UsageError, add_model_argument, warn
from pyrnnlu.cli.parse import add_entity
from pyrnnlu.data import load
from pyrnnlu.data.dataset import DO_NOTHING, Dataset
from pyrnnlu.engine import Engine
from pyrnnlu.errors import DataError
from pyrnnlu.evaluation import report, scores, wording
from pyrnnlu.evaluation.outcomes import Outcome, collect
from pyrnnlu.files import write_atomically

MOST_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument("data", metavar="DATA", nargs="+", help="labelled sentences, in any format that train reads")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument("--no-reject", action="store_true", help="always pick a real command; never split a sentence")
    parser.add_argument("--report", metavar="FILE.html", help="also write a page with charts and every error")
    parser.add_argument("--entity", metavar="NAME=FILE", action="append", default=[], help="add values, one a line")
    parser.add_argument("--area", metavar="NAME", help="the room that the speaker is in")


def check_usage(options: argparse.Namespace) -> None:
    if options.report and os.path.exists(options.report):
        inputs = filter(os.path.exists, [options.model, *options.data])
        if any(os.path.samefile(options.report, path) for path in inputs):
            raise UsageError(f"{options.report} is an input, and would be overwritten")


def read_data(sources: list[str], engine: Engine) -> Dataset:
    dataset = load(sources, engine.language)
    for message in dataset.warnings:
        warn(message)
    if not dataset.rows():
        cause = "there are only templates, which are no labelled sentences: give examples, or rows of JSON Lines"
        raise DataError(cause, ", ".join(sources))
    if unknown := sorted({command.name for command, _ in dataset.rows()} - {DO_NOTHING, *engine.commands}):
        names = ", ".join(unknown[:MOST_NAMED]) + ", ..." * (len(unknown) > MOST_NAMED)
        warn(f"the model lacks {wording.counted(len(unknown), 'command')} of the data, counted as errors: {names}")
    return dataset


def run(options: argparse.Namespace) -> None:
    check_usage(options)
    engine = Engine(options.model)
    dataset = read_data(options.data, engine)

    @cache
    def outcomes(no_reject: bool) -> list[Outcome]:
        own = Engine(options.model)  # the rows' homes change an engine's names
        for argument in options.entity:
            add_entity(own, argument)
        return collect(own, dataset, no_reject=no_reject, area=options.area)

    summary = scores.summarize(outcomes(options.no_reject), options.no_reject)
    summary["unscored_templates"] = sum(len(command.templates) for command in dataset.commands)
    if options.report:
        model = engine.model
        categories = {model.shared.text(one.name): model.shared.text(one.category) for one in model.signatures}
        title = f"{os.path.basename(options.model)} on {', '.join(map(os.path.basename, options.data))}"
        page = report.page(title, summary, outcomes(False), outcomes(True), categories)
        write_atomically(options.report, page.encode(errors="replace"))
    print(json.dumps(summary) if options.json else wording.as_text(summary))
