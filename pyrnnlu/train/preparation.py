"""From a dataset to what both a full training and an update start from."""

import sys
from dataclasses import dataclass, replace
from random import Random

from pyrnnlu import languages
from pyrnnlu._core import lib
from pyrnnlu.data.dataset import DO_NOTHING, Dataset
from pyrnnlu.errors import DataError, Error
from pyrnnlu.languages.folds import fold_table
from pyrnnlu.train.augment.corpus import Corpus
from pyrnnlu.train.augment.filling import with_stand_ins
from pyrnnlu.train.augment.wording import Wording
from pyrnnlu.train.prior import Prior, load_prior
from pyrnnlu.train.rows import Reader, Row
from pyrnnlu.train.schema import Names, Schema

DEFAULT_LANGUAGE = "en"


@dataclass
class Prepared:
    schema: Schema
    corpus: Corpus
    language: languages.Language


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def choose_prior(choice: str | None, dataset: Dataset) -> Prior | None:
    """Says what it chose. Outside English, a prior pays for its size only where there is a corpus to learn from."""
    language = dataset.language or DEFAULT_LANGUAGE
    has_corpus = any(
        command.name != DO_NOTHING and not (command.templates or command.declared) for command in dataset.commands
    )
    try:
        prior = load_prior(choice, language) if choice or has_corpus or language == "en" else None
    except Error as error:
        if choice or language == "en":
            raise
        prior = None
        tell(f"warning: {error}")
    tell(f"Training for the language {language}, with {f'the prior {prior.name}' if prior else 'no prior'}.")
    return prior


def prepare(
    dataset: Dataset,
    prior: Prior | None,
    seed: int,
    known: Names | None = None,
    single_step: bool = False,
    for_tagger: bool = True,
    extra_draws: bool = False,
) -> Prepared:
    """Every command has a category by now. `extra_draws` are for a tagger that has much to learn."""
    real = [command for command in dataset.commands if command.name != DO_NOTHING]
    if not real:
        raise DataError("the data has no commands")
    for command in real:
        if not command.templates and not command.examples:
            raise DataError(f"the command {command.name} has no templates and no examples")
    language = languages.load(dataset.language or DEFAULT_LANGUAGE).with_fillers(dataset.fillers)
    drawn = [
        piece
        for command in real
        for template in command.templates
        for piece in template.draw(Random(0))
        if isinstance(piece, str)
    ]
    own_words = " ".join([*drawn, *(example.text for _, example in dataset.rows()[:5000])]).lower().split()
    if prior:
        prior.focus_on([word for word in own_words if word.isalpha()])
    wording = Wording(language, prior.general[0] if prior else [], own_words)
    schema = Schema(replace(dataset, entities=with_stand_ins(dataset, wording, Random(seed))), known, single_step)
    reader = Reader(schema, language, fold_table(), 0)
    check_lengths(dataset, reader)
    return Prepared(schema, Corpus(reader, dataset.fillers, wording, prior, seed, for_tagger, extra_draws), language)


def check_lengths(dataset: Dataset, reader: Reader) -> None:
    examples = [example for _, example in dataset.rows() if len(example.text) > lib.RNNLU_MAX_WORDS]
    for example, keys in zip(examples, reader.keys([example.text for example in examples]), strict=True):
        if not keys:
            limits = f"{lib.RNNLU_MAX_BYTES} bytes or {lib.RNNLU_MAX_WORDS} words"
            raise DataError(f"the sentence has more than {limits}", example.file, example.line)


def dev_rows(dev: Dataset, schema: Schema) -> list[Row]:
    """Those whose command the model will have."""
    ids = {(command.name, str(command.constants)): index for index, command in enumerate(schema.commands)}
    rows = [(ids.get((command.name, str(command.constants))), example) for command, example in dev.rows()]
    return [
        Row(example.text, index, example.spans, labels=example.labels) for index, example in rows if index is not None
    ]
