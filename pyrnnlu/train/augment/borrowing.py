"""Sentences from the language's request bank: paraphrases of the data's commands, and their neighbours as negatives."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import ANY_SLOT, VALUE_TYPES, Command
from pyrnnlu.languages.requests import VALUE, spoken
from pyrnnlu.train.augment.bank import Bank, stems_of
from pyrnnlu.train.augment.matching import Matcher
from pyrnnlu.train.augment.wording import Sentence, Wording, as_words, plain
from pyrnnlu.train.rows import Reader

SAME, DIFFERENT = 0.5, 0.12  # chances that a group asks for a command; between them, the group is not used
SAMPLE = 24  # of a command's sentences, to match it by
MOST_NEIGHBOURS, FROM_EACH_OTHER = 12_000, 2  # sentences
USUAL, FEW_GROUPS = 0.2, 20  # a subject is in such a share of the sentences, and in fewer requests than this
QUESTION_ACTS, TIMES = slice(lib.RNNLU_ACT_SHOW, lib.RNNLU_ACT_KIND + 1), {"time", "date", "duration"}
BARE_TYPES = {"ordinal", "date"}  # a single word of these is a value wherever it stands
LONGEST_NAME = 2  # words; where a command takes both a name and a text, a longer value is the text


def bracketed(sentence: Sentence) -> str:
    """As the bank writes it, but with nothing in the brackets: made-up values would only mislead."""
    return " ".join("[]" if slot else spoken(text) for text, slot in sentence)


def samples_of(sentences: list[list[Sentence]]) -> list[list[str]]:
    """What each real command is matched by."""
    return [
        [bracketed(sentence) for sentence in Random(0).sample(own, min(len(own), SAMPLE))] or [""]
        for own in sentences[1:]
    ]


def pieces_of(sentence: str) -> Sentence:
    return as_words((text, ANY_SLOT if at % 2 else None) for at, text in enumerate(VALUE.split(sentence)))


class Borrowing:
    """A borrowed sentence has a value under ANY_SLOT where it is not known which slot that fills."""

    def __init__(
        self, sentences: list[list[Sentence]], bank: Bank, reader: Reader, wording: Wording, random: Random
    ) -> None:
        commands, groups = reader.schema.commands, bank.groups
        self._wording, self._values = wording, reader.language.values
        self._kinds_of = cache(self._read_kinds)
        self._listed = {
            name: {text.lower() for value in entity.values for text in value.spoken}
            for name, entity in reader.schema.entities.items()
        }
        self.paraphrases: list[list[Sentence]] = [[] for _ in commands]
        self.sources: list[list[str]] = [[] for _ in commands]
        self.negatives: list[Sentence] = []
        self.other_groups: list[int] = []  # those that ask for none of the commands
        if not groups:
            return
        self._bank, samples = bank, samples_of(sentences)
        self._subjects = [set(), *map(self._subjects_of, samples)]
        chances = (matcher := Matcher(bank, reader)).chances(samples)
        # What is close to a borrowed request is as easily taken for the command as what is close to its own words.
        beside = matcher.nearest_groups(np.flatnonzero(chances.max(0) >= SAME))
        near, far = list[str](), list[str]()
        for number, (group, own) in enumerate(zip(groups, chances.T, strict=True)):
            claims = {commands[1 + index].meaning for index in np.flatnonzero(own > max(own.max() - 0.25, DIFFERENT))}
            if own.max() >= SAME and len(claims) == 1:
                self._borrow(1 + int(own.argmax()), commands[1 + own.argmax()], number)
            elif not claims:
                self.other_groups.append(number)
                is_near = bool(own.max()) or number in beside
                near += group.sentences * is_near
                far += random.sample(group.sentences, FROM_EACH_OTHER * (not is_near))
        self.negatives = list(map(pieces_of, random.sample(near, min(len(near), MOST_NEIGHBOURS)) + far))

    def _subjects_of(self, sample: list[str]) -> set[str]:
        """The stems that many of a command's sentences have, and few requests."""
        uses, terms = Counter(stem for text in sample for stem in {*stems_of(text)}), self._bank.terms
        common = (stem for stem in uses if uses[stem] >= USUAL * len(sample) and stem in terms)
        return {stem for stem in common if self._bank.users[terms[stem]] < FEW_GROUPS}

    def _borrow(self, index: int, command: Command, number: int) -> None:
        """A group may be wider than the command. What the author says of another command stays with that."""
        group, shares, own = self._bank.groups[number], self._bank.shares[[number]].toarray()[0], self._subjects[index]
        foreign = {stem for stem in set().union(*self._subjects) - own if shares[self._bank.terms[stem]] < USUAL}
        kept = (text for text in group.sentences if foreign.isdisjoint(stems := stems_of(text)) or own & {*stems})
        sentences, asks = map(pieces_of, kept), self._bank.acts[number, QUESTION_ACTS].sum() > 0.5
        self.paraphrases[index] += filter(None, (self._fitted(command, one, asks) for one in sentences))
        self.sources[index].append(group.name)

    def _fitted(self, command: Command, sentence: Sentence, asks: bool) -> Sentence:
        """With its values in the command's slots. One that has no slot there is left out, with the words before it.

        A question keeps such a time, which only narrows it, so that the tagger learns that it is no name.
        """
        if not command.declared:
            return sentence
        fitted: Sentence = []
        bare = BARE_TYPES & {slot.kind for slot in command.slots.values()}
        for text, is_value in sentence:
            if bare and not is_value and bare & self._kinds_of(text)[0]:  # the bank need not mark "the latest"
                taken = {slot for _, slot in fitted}
                fitted.append((text, self._slot_for(command, text, taken)))
                continue
            slot = is_value and self._slot_for(command, text, {slot for _, slot in fitted})
            if slot or not is_value:
                fitted.append((text, slot or None))
            elif asks and self._kinds_of(text)[0] & TIMES:
                fitted += plain(text)
            elif len(fitted) > 1 and fitted[-1][0] in self._wording.prepositions and not fitted[-1][1]:
                fitted.pop()
            elif not fitted or fitted[-1][0] not in self._wording.articles:
                return []
        return [] if fitted[-1][0] in self._wording.dangling else fitted

    def _read_kinds(self, value: str) -> tuple[set[str], bool]:
        """The types that the whole of it has, and whether several of its words have one."""
        read = self._values.sentence(value)
        lengths = {kind: [self._values.read(kind, read, at)[0] for at in range(read.count)] for kind in VALUE_TYPES}
        whole = {kind for kind, own in lengths.items() if own[:1] == [read.count]}
        return whole, any(length > 1 for own in lengths.values() for length in own)

    def _slot_for(self, command: Command, value: str, taken: set[str | None]) -> str | None:
        free = {name: slot for name, slot in command.slots.items() if name not in taken}
        kinds, holds_one = self._kinds_of(value)
        if kinds or holds_one:
            typed = [name for name, slot in free.items() if slot.kind in kinds]
            return typed[0] if len(typed) == 1 else None
        names = [name for name, slot in free.items() if slot.entity]
        texts = [name for name, slot in free.items() if slot.kind == "text"]
        listed = [name for name in names if value in self._listed[free[name].entity or ""]]
        fitting = listed or ((names or texts) if len(plain(value)) <= LONGEST_NAME else (texts or names))
        return fitting[0] if len(fitting) == 1 else ANY_SLOT if fitting else None
