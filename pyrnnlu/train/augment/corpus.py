"""All the sentences of one training run: written, drawn from templates, varied, borrowed, and negative."""

import re
from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np
from scipy import sparse

from pyrnnlu.data.dataset import ANY_SLOT, Command, Gap, SlotType
from pyrnnlu.train.augment.bank import Bank
from pyrnnlu.train.augment.borrowing import Borrowing
from pyrnnlu.train.augment.distillation import Teacher, hard_targets, variations
from pyrnnlu.train.augment.filling import Filler
from pyrnnlu.train.augment.negatives import Negatives
from pyrnnlu.train.augment.paraphrase import Paraphraser
from pyrnnlu.train.augment.survey import Survey
from pyrnnlu.train.augment.wording import Sentence, Wording, as_words, spaced, text_of
from pyrnnlu.train.prior import Prior
from pyrnnlu.train.rows import Piece, Reader, Row, cut, join

DRAWS = 500  # for a command with one template; more for more
MOST_DRAWS, MOST_FOR_HEADS = 60_000, 24_000  # for all of them, unless that leaves one too few
VARIED_EXAMPLES, BORROWED = 150, 500  # sentences for a command, at most
MOST_ADDED = 6000  # of each of those two kinds, for all commands
MANY_EXAMPLES = 50  # a command with so many needs no others
MADE_UP = 0.4  # the weight of a negative that is made from the data, against one from the request bank
SWAPPED_ROWS = 80_000
VARIATIONS = 10_000
LEAST_COUNT = 10  # a rarer command is weighed as if it had this many rows
OWN_LABEL = 0.15  # the share of a variation's label that is its original's
LEAST_TAUGHT, MOST_TAUGHT = 200, 25_000  # rows; with more, reading them all takes the prior longer than it is worth


@dataclass
class Part:
    rows: list[Row]
    weight: float = 0  # for the translator and the slot heads
    repeats: float = 1  # for the tagger


def balance(rows: list[Row], commands: int) -> np.ndarray:
    """A weight for each row that goes half way to making all commands equally common; the mean is 1."""
    own = np.array([row.command for row in rows], np.int64)
    weights = np.maximum(np.bincount(own, minlength=commands), LEAST_COUNT)[own] ** -0.5
    return (weights * len(rows) / max(weights.sum(), 1e-9)).astype(np.float32)


def sparseness(command: Command) -> float:
    """From 1 for a command with no examples to 0 for one whose examples show how people say it."""
    return max(1 - len(command.examples) / MANY_EXAMPLES, 0)


def coverage_of(commands: list[Command]) -> float:
    """From 0 for templates to 1 for a full corpus: how well the data shows what people will say."""
    sizes = [len(command.examples) + MANY_EXAMPLES * bool(command.templates) for command in commands]
    return 1 - float(np.average(list(map(sparseness, commands)), weights=sizes))


def draws_for(command: Command) -> float:
    """More where only a slot's words tell the command from a general question: "who is home", "who is Homer"."""
    contested = any(slot.like for slot in command.slots.values())
    return DRAWS * len(command.templates) ** 0.5 * (5 if contested else 1)


def row_of(sentence: Sentence, command: int, origin: int = -1) -> Row:
    if any(slot == ANY_SLOT for _, slot in sentence):
        return Row(text_of(sentence), command, None, origin)
    return join(spaced(sentence), command, origin)


class Corpus:
    """`plain` is the data as its author gave it, `borrowed` the bank's paraphrases, and `rows` all that is learned."""

    def __init__(
        self,
        reader: Reader,
        fillers: list[str],
        wording: Wording,
        prior: Prior | None,
        seed: int,
        for_tagger: bool,
        extra_draws: bool,
    ) -> None:
        self._schema, self._random = reader.schema, Random(seed)
        commands, entities, random = self._schema.commands, self._schema.entities, self._random
        examples = [(index, example) for index, command in enumerate(commands) for example in command.examples]
        self.written = [Row(one.text, index, one.spans, at, one.labels) for at, (index, one) in enumerate(examples)]
        self.sampled = [row for row in self.written if row.command and not commands[row.command].templates]
        self.coverage = coverage_of(commands[1:])
        self._filler = Filler(commands, entities, wording, random)
        drawn = [self._plain_draws(command) for command in commands]
        sentences = [
            list(filter(None, own + [as_words(cut(one.text, one.spans)) for one in command.examples]))
            for command, own in zip(commands, drawn, strict=True)
        ]
        self.sentences = sentences  # each command's own, as words
        self.plain = self.written + [row_of(one, index) for index, own in enumerate(drawn) if index for one in own]
        self.bank = Bank(reader)
        self._borrowing = Borrowing(sentences, self.bank, reader, wording, random)
        self.sources, self.other_groups = self._borrowing.sources, self._borrowing.other_groups
        paraphrases = [own * (sparseness(commands[at]) > 0) for at, own in enumerate(self._borrowing.paraphrases)]
        self.borrowed = [(index, sentence) for index, own in enumerate(paraphrases) for sentence in own]
        survey = Survey(reader, sentences, paraphrases, wording)
        self._paraphraser = Paraphraser(commands, entities, fillers, survey, self._filler, wording, random)
        self.synonyms = list(map(self._paraphraser.synonyms_of, range(len(commands))))

        for_heads, for_tagger_alone = self._draw(extra_draws)
        self.varied = for_heads + for_tagger_alone
        added = self._vary_examples() + self._vary_borrowed(paraphrases)
        copies = 0
        if for_tagger and any(row.spans for row in self.sampled):
            copies = min(max(1, SWAPPED_ROWS // len(self.sampled)), 30)
        self.parts = [
            Part(self.written, 1),
            Part(self._swapped(min(copies, 1)), 0.5),  # so that a slot's value does not give the command away
            Part(for_heads, 0.4),
            Part(added, 0.4, 0.5 if copies and not for_heads else 1),
            Part(for_tagger_alone),
            Part(self._swapped(max(copies - 1, 0))),
        ]
        refused = self._add_negatives(
            Negatives(self._schema, sentences, self._borrowing.negatives, survey, wording, random), sentences[0]
        )
        self._teacher, self._balance, sampled = None, balance(self.written, len(commands)), len(self.sampled)
        self.distilled = range(0)  # the rows that the teacher labels
        if prior and LEAST_TAUGHT <= sampled < MOST_TAUGHT / prior.cost and (for_tagger or sampled < 2000):
            taught = [row for row in self.written if not commands[row.command].templates]
            made = variations(taught, prior, round(VARIATIONS / prior.cost**0.66), random)
            self._teacher = Teacher(prior, self.written, made, len(commands))
            self.distilled = range(len(self.written), len(self.written) + len(made))
            self.parts.insert(1, Part(made, 0.3, 0.3 * (1 + copies) * sampled / len(made)))
        self.rows = [row for part in self.parts for row in part.rows]
        self.spoken = self.written + for_heads + added + refused  # what the lexicon counts: no variations, no copies
        self.head_count = sum(len(part.rows) for part in self.parts if part.weight)  # these come first
        self.added_count = len(added)
        self._targets: dict[bytes, sparse.csr_array] = {}
        listed = (text for entity in entities.values() for value in entity.values for text in value.spoken)
        real = " ".join([*listed, *(row.text for row in self.written), *chain(*survey.vocabulary)]).lower()
        self.invented_words = sorted(wording.invented - wording.known - {*re.findall(r"\w+", real)})
        self.origins = np.array([row.origin for row in self.rows], np.int64)

    def _add_negatives(self, negatives: Negatives, own: list[Sentence]) -> list[Row]:
        """They count for less, the more the data shows by itself. Returns those that the heads learn from."""
        commands, sampled, need = self._schema.commands, len(self.sampled), 1 - self.coverage
        made_up = sum(len(part.rows) for part in self.parts[2:4])
        texts = negatives.make(min(made_up // 2, 12_000) + (min(sampled // 4, 2000) + 300) * bool(sampled))
        texts += [text_of(sentence) for sentence in own] * (5 if need > 0.5 else bool(commands[0].templates))
        more, weight = negatives.make(len(self.parts[4].rows) // 4), 0.15 + 0.25 * need**2
        kinds = [(texts, weight * MADE_UP), (negatives.from_the_bank(), weight), (more, 0)]
        positives = sum(len(part.rows) for part in self.parts)
        repeats = (0.05 * positives + 0.55 * need**2 * (made_up + len(self.parts[4].rows))) / max(
            sum(len(some) for some, _ in kinds), 1
        )
        self.parts[4:4] = [Part([Row(text, 0, None) for text in some], weight, repeats) for some, weight in kinds]
        return self.parts[4].rows + self.parts[5].rows

    def _plain_draws(self, command: Command) -> list[Sentence]:
        count = min(60 * len(command.templates), 1500) + 60 * bool(command.templates)
        return [self._filler.draw(command, False) for _ in range(count)]

    def _draw(self, extra: bool) -> tuple[list[Row], list[Row]]:
        """Sentences of the templates: some for both networks, and perhaps `extra` ones for the tagger alone."""
        commands, vary = self._schema.commands, self._paraphraser.vary
        wanted = {index: draws_for(command) for index, command in enumerate(commands) if index and command.templates}
        total, for_heads, for_tagger = max(sum(wanted.values()), 1), list[Row](), list[Row]()
        for index, share in wanted.items():
            taught = max(round(share * min(0.5, MOST_FOR_HEADS / total)), 40)
            count = max(round(share * min(1.5, MOST_DRAWS / total)), 100) if extra else taught
            rows = [row_of(vary(index, self._filler.draw(commands[index], True)), index) for _ in range(count)]
            for_heads += rows[:taught]
            for_tagger += rows[taught:]
        return for_heads, for_tagger

    def _varied(self, index: int, sentence: Sentence, origin: int = -1) -> Row:
        """With other values in its typed slots, and in other words."""
        command, random = self._schema.commands[index], self._random
        if any(slot == ANY_SLOT for _, slot in sentence):
            return row_of(self._paraphraser.with_courtesy(sentence), index, origin)
        typed = {name for name, slot in command.slots.items() if slot != SlotType()}
        refilled = [
            (self._filler.value(command, Gap(slot)) if slot and slot in typed and random.random() < 0.7 else text, slot)
            for text, slot in sentence
        ]
        row = row_of(self._paraphraser.vary(index, refilled), index, origin)
        # Slots without a type would only repeat their values, and be learned by heart.
        return row if command.declared or command.templates else row._replace(spans=None)

    def _counts(self, each: int, wanted: list[bool]) -> list[int]:
        counts = np.array([each * sparseness(command) for command in self._schema.commands]) * wanted
        return np.ceil(counts * min(1, MOST_ADDED / max(counts.sum(), 1))).astype(int).tolist()

    def _vary_examples(self) -> list[Row]:
        commands = self._schema.commands
        own: list[list[Row]] = [[] for _ in commands]
        for row in self.written:
            own[row.command] += [row] * (row.command > 0 and not row.labels)
        counts = self._counts(VARIED_EXAMPLES, list(map(bool, own)))
        chosen = [rows[at % len(rows)] for rows, count in zip(own, counts, strict=True) for at in range(count)]
        sentences = ((row, as_words(cut(row.text, row.spans or ()))) for row in chosen)
        return [self._varied(row.command, sentence, row.origin) for row, sentence in sentences if sentence]

    def _vary_borrowed(self, paraphrases: list[list[Sentence]]) -> list[Row]:
        rows = []
        for index, count in enumerate(self._counts(BORROWED, list(map(bool, paraphrases)))):
            own, is_declared = paraphrases[index], self._schema.commands[index].declared
            varied = [self._varied(index, own[at % len(own)]) for at in range(len(own), count)]
            made = [row_of(sentence, index) for sentence in own] + varied
            rows += made if is_declared else [row._replace(spans=None) for row in made]
        return rows

    def _swapped(self, copies: int) -> list[Row]:
        """Copies of the sampled rows in which slots take values that they have elsewhere, or that their type allows."""
        seen: dict[str, list[str]] = {}
        originals = [row for row in self.written if not self._schema.commands[row.command].templates]
        pieces, random = [cut(row.text, row.spans or ()) for row in originals], self._random
        for text, slot in (piece for own in pieces for piece in own if piece[1]):
            seen.setdefault(slot or "", []).append(text)
        seen = {slot: texts + sorted(set(texts)) for slot, texts in seen.items()}  # rare values a little more often

        def value(command: Command, slot: str, text: str) -> str:
            if random.random() >= 0.5:
                return text
            if command.slots[slot] != SlotType() and random.random() < 0.5:
                return self._filler.value(command, Gap(slot))
            return random.choice(seen[slot])

        def copy(row: Row, own: list[Piece]) -> Row:
            command = self._schema.commands[row.command]
            return join(
                [(value(command, slot, text) if slot else text, slot) for text, slot in own], row.command, row.origin
            )

        pairs = list(zip(originals, pieces, strict=True))
        return [copy(row, own) if row.command and row.spans and not row.labels else row for row, own in pairs * copies]

    def _each_row(self, values: list[float]) -> np.ndarray:
        return np.repeat(np.array(values, np.float32), [len(part.rows) for part in self.parts], axis=0)

    def _shares(self, held_out: np.ndarray) -> np.ndarray:
        """The balance of each row's original; 0 if that is held out."""
        return np.append(self._balance, np.float32(1))[self.origins] * ~np.isin(self.origins, held_out)

    def weights(self, held_out: np.ndarray) -> np.ndarray:
        """Of the rows that the heads learn from."""
        return (self._each_row([part.weight for part in self.parts]) * self._shares(held_out))[: self.head_count]

    def epoch(self, held_out: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """The rows of one pass of the tagger's training. Balanced less, since common commands teach most slots."""
        repeats = self._each_row([part.repeats for part in self.parts]) * self._shares(held_out) ** 0.5
        return np.repeat(np.arange(len(self.rows)), (repeats + random.random(len(repeats))).astype(int))

    def targets(self, held_out: np.ndarray) -> sparse.csr_array:
        """[row, command]: what the translator should answer."""
        if (key := held_out.tobytes()) not in self._targets:
            self._targets[key] = self._new_targets(held_out)
        return self._targets[key]

    def _new_targets(self, held_out: np.ndarray) -> sparse.csr_array:
        targets = hard_targets(self.rows, len(self._schema.commands))
        if not self._teacher:
            return targets
        soft = self._teacher.label(self._shares(held_out)[: len(self.written)])
        start, end = self.distilled.start, self.distilled.stop
        return sparse.vstack(
            [targets[:start], (1 - OWN_LABEL) * soft + OWN_LABEL * targets[start:end], targets[end:]], "csr"
        )
