"""Sentences that must do nothing, made from the language's material and the data's own commands."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import ANY_SLOT, VALUE_TYPES, Command
from pyrnnlu.train.augment.survey import Survey
from pyrnnlu.train.augment.wording import Sentence, Wording, as_words, plain, text_of
from pyrnnlu.train.schema import Schema

QUESTIONS = (2 << lib.RNNLU_ACT_KIND) - (1 << lib.RNNLU_ACT_SHOW)
LONGEST_FRAME = 3  # words that say which command it is; among more, another word leaves the request as it was


def fill(pattern: str, **parts: Sentence) -> Sentence:
    return [
        piece
        for word in pattern.split()
        for piece in parts.get(word.strip("{}") if word[0] == "{" else "", [(word, None)])
    ]


class Negatives:
    def __init__(
        self,
        schema: Schema,
        sentences: list[list[Sentence]],
        borrowed: list[Sentence],
        survey: Survey,
        wording: Wording,
        random: Random,
    ) -> None:
        self._commands, self._entities, self._sentences = schema.commands, schema.entities, sentences
        self._survey, self._wording, self._random = survey, wording, random
        self._spoken = [index for index, own in enumerate(sentences) if index and own]
        self._open_meanings = {c.meaning for c in self._commands if c.templates and not self._has_known_subjects(c)}
        self._text_meanings = {
            c.meaning for c in self._commands if c.templates and [slot.kind for slot in c.slots.values()] == ["text"]
        }
        self._verbs, self._borrowed = sorted(wording.synonyms), borrowed
        own = [sentence for some in sentences[1:] for sentence in some]
        self._things = [
            text
            for sentence in borrowed + random.choices(own, k=len(borrowed) // 2)
            for (before, _), (text, slot) in pairwise(sentence)
            if before in wording.articles and not slot and text not in wording.acts
        ] + wording.material["nouns"]
        self._frames = [
            (sum(1 << getattr(lib, f"RNNLU_ACT_{name.upper()}") for name in names.split()), pattern)
            for names, pattern in (line.split(": ") for line in wording.material["other_acts"])
        ]
        self._makers: dict[Callable[[int, Sentence], Sentence], float] = {
            self._chatter: 3,
            self._babble: 1,
            self._question: 2,
            self._negation: 1,
            self._report: 2,
            self._statement: 2,
            self._fragment: 1,
            self._other_deed: 3,
            self._other_object: 6,
            self._other_act: 10,
        }
        self._bare_names = [
            sentence[:1]
            for command, some in zip(self._commands[1:], sentences[1:], strict=True)
            for sentence in some
            if len(sentence) == 2 and self._is_open_name(command, sentence[1][1]) and not sentence[0][1]
        ]
        if self._bare_names and borrowed:
            self._makers[self._remark] = 12
        self._values = [
            sentence[at - (at > 0 and sentence[at - 1][0] in wording.prepositions) : at + 1]
            for command, some in zip(self._commands[1:], sentences[1:], strict=True)
            for sentence in some
            for at, (_, slot) in enumerate(sentence)
            if slot and command.slots[slot].kind in VALUE_TYPES
        ]
        if self._values:
            self._makers[self._bare_value] = 1

    def _is_open_name(self, command: Command, slot: str | None) -> bool:
        entity = slot and command.slots[slot].entity
        return bool(entity and self._entities[entity].open)

    def make(self, count: int) -> list[str]:
        texts, makers, shares = [], list(self._makers), list(self._makers.values())
        for maker in self._random.choices(makers, shares, k=count):
            command = self._random.choice(self._spoken)
            sentence = maker(command, self._random.choice(self._sentences[command]))
            if sentence and not self._survey.owners(sentence):
                extra = self._random.random()  # courtesy makes nothing a command
                opener = plain(self._wording.pick("openers", self._random)) if extra < 0.12 else []
                closer = plain(self._wording.pick("closers", self._random)) if extra > 0.94 else []
                texts.append(text_of(opener + sentence + closer))
        return texts

    def from_the_bank(self) -> list[str]:
        """The borrowed ones that the data does not give to a command, as text."""
        return [text_of(one) for one in self._borrowed if not (self._is_in_own_words(one) or self._is_free_text(one))]

    def _is_in_own_words(self, sentence: Sentence) -> bool:
        anchors = self._wording.anchors(sentence)
        takers = (index for index in self._survey.using(anchors) if anchors <= self._survey.written[index])
        return any(self._commands[index].slots or not any(slot for _, slot in sentence) for index in takers)

    def _is_free_text(self, sentence: Sentence) -> bool:
        """Whether a template such as "play {anything}" takes it."""
        starts = (sentence[:count] + [(ANY_SLOT, ANY_SLOT)] for count in range(1, min(len(sentence), 4)))
        return any(self._survey.owners(start) & self._text_meanings for start in starts)

    def _chatter(self, command: int, sentence: Sentence) -> Sentence:
        name = self._random.choice(["chatter"] * 6 + ["noise", "texts"])
        said = plain(self._wording.pick(name, self._random))
        if self._random.random() < 0.25 and (places := self._wording.content(said)):
            said[self._random.choice(places)] = self._random.choice(sentence)[0], None
        return [] if self._survey.covering(self._wording.anchors(said)) else said

    def _babble(self, command: int, sentence: Sentence) -> Sentence:
        small = self._wording.material["articles"] + self._wording.material["hesitations"]
        chances = [self._random.random() for _ in range(self._random.randint(1, 7))]
        said = plain(
            " ".join(
                self._random.choice(small) if small and chance < 0.3 else self._wording.any_word(self._random)
                for chance in chances
            )
        )
        return [] if self._survey.covering(self._wording.anchors(said)) else said

    def _question(self, command: int, sentence: Sentence) -> Sentence:
        """About the world at large, unless a command may be asked in those words about anything."""
        wording, random = self._wording, self._random
        pattern, topic = wording.pick("questions", random), wording.pick("topics", random)
        asked = [self._commands[index] for index in self._survey.using(frozenset(pattern.split()) - {"{topic}"})]
        if not pattern or not all(map(self._has_known_subjects, asked)) or self._begins_as_open_command(pattern):
            return []
        if len(topic.split()) < 3 and any(slot.entity for one in asked for slot in one.slots.values()):
            return []  # it may be a name that is not listed
        topic = topic.replace("{name}", wording.pick("names", random)).replace("{noun}", wording.pick("nouns", random))
        return fill(pattern, topic=plain(re.sub("{word}", lambda _: wording.any_word(random), topic)))

    def _begins_as_open_command(self, pattern: str) -> bool:
        """Whether a template's slot could take all but the first words."""
        words = plain(pattern.partition("{")[0])
        starts = (words[:count] + [(ANY_SLOT, ANY_SLOT)] for count in range(1, len(words) + 1))
        return any(self._survey.owners(start) & self._open_meanings for start in starts)

    def _has_known_subjects(self, command: Command) -> bool:
        return bool(command.declared or command.templates) and all(
            not self._entities[slot.entity].open if slot.entity else slot.like or slot.kind in VALUE_TYPES
            for slot in command.slots.values()
        )

    def _wrapped(self, name: str, command: int, sentence: Sentence) -> Sentence:
        pattern = self._wording.pick(name, self._random)
        frame = self._wording.anchors(plain(pattern.replace("{command}", "")))
        if frame and frame <= self._survey.written[command]:
            return []  # people say such things to mean this command
        return fill(pattern, command=sentence)

    def _negation(self, command: int, sentence: Sentence) -> Sentence:
        return self._wrapped("negations", command, sentence)

    def _report(self, command: int, sentence: Sentence) -> Sentence:
        return self._wrapped("reports", command, sentence)

    def _statement(self, command: int, sentence: Sentence) -> Sentence:
        random, wording = self._random, self._wording
        words = [sentence[at][0] for at in wording.content(sentence)] or [wording.any_word(random)]
        values = [piece for piece in sentence if piece[1]]
        thing: Sentence = (
            [random.choice(values)]
            if values and random.random() < 0.8
            else [(wording.pick("nouns", random) or words[-1], ANY_SLOT)]
        )
        if random.random() < 0.3:
            thing = thing * (random.random() < 0.5) + [(random.choice(words), None)]
        word = random.choice(words)
        word = random.choice(wording.inflections(word) or [word]) if random.random() < 0.5 else word
        pattern = wording.pick("statements", random)
        said = fill(pattern, thing=thing, word=[(word, None)])
        if not self._commands[command].templates and self._survey.covering(wording.anchors(said)):
            return []
        forms = (fill(pattern, thing=[(ANY_SLOT, ANY_SLOT)], word=[(word, slot)]) for slot in (None, ANY_SLOT))
        return [] if any(map(self._survey.owners, forms)) else said

    def _fragment(self, command: int, sentence: Sentence) -> Sentence:
        """A start that breaks off. An end without its start is how people often speak, so it is no negative."""
        start = sentence[: self._random.randrange(1, max(len(sentence), 2))]
        is_open = self._commands[command].templates and len(self._survey.covering(self._wording.anchors(start))) > 1
        if len(start) == len(sentence) or not (start[-1][0] in self._wording.dangling or is_open):
            return []
        return start + plain(self._wording.pick("hesitations", self._random)) * (self._random.random() < 0.2)

    def _bare_value(self, command: int, sentence: Sentence) -> Sentence:
        """A value by itself answers someone's question: "half an hour", "at six"."""
        return self._random.choice(self._values)[self._random.choice([0, -1, -1]) :]

    def _other_act(self, command: int, sentence: Sentence) -> Sentence:
        """The same object with an act that no command has for it: "cancel my ten minute timer", "is the lamp on"."""
        wording, start = self._wording, self._wording.object_start(sentence)
        if not self._frames or not (start or sentence[0][0] in wording.articles):
            return []
        acts, pattern = self._random.choice(self._frames)
        thing = [piece for piece in sentence[start:] if piece[1] or piece[0] not in wording.material["particles"]]
        if self._random.random() < 0.5:
            ends = [at for at, (text, slot) in enumerate(thing) if at > 1 and not slot and text in wording.prepositions]
            thing = thing[: min(ends, default=len(thing))]
        thing = plain(wording.pick("articles", self._random)) + thing[1:] if self._random.random() < 0.4 else thing
        is_order = not wording.acts.get(sentence[0][0], 0) & QUESTIONS and 0 < start <= 2
        if wording.anchors(thing):
            sharing = {index for word in wording.anchors(thing) for index in self._survey.using(frozenset([word]))}
        else:
            slots = {*self._commands[command].slots.values()}
            sharing = {index for index, other in enumerate(self._commands) if slots & {*other.slots.values()}}
        if any(self._survey.acts[index] & acts for index in sharing | {command}) or (
            "{command}" in pattern and not is_order
        ):
            return []
        return fill(pattern, object=thing, rest=sentence[start:] + sentence[1:start], command=sentence)

    def _other_object(self, command: int, sentence: Sentence) -> Sentence:
        """The same act for another thing: "when should i change my tyres", where the command is about oil."""
        wording, random = self._wording, self._random
        places = [at for at in wording.content(sentence) if at and sentence[at][0] not in wording.acts]
        places = [at for at in places if sentence[at][0] not in wording.prepositions]
        if not places or places[-1] - places[0] >= LONGEST_FRAME or not self._things:
            return []
        other = random.choice(self._things)
        alike = [group for at in places for group in wording.synonyms.get(sentence[at][0], ())]
        if other in self._survey.vocabulary[command] or any(other in group for group in alike):
            return []
        changed = [
            (other, None) if at == places[0] else piece for at, piece in enumerate(sentence) if at not in places[1:]
        ]
        may_be_a_name = sentence[places[0] - 1][1] and self._commands[command].templates
        return [] if may_be_a_name or self._survey.covering(wording.anchors(changed)) else changed

    def _other_deed(self, command: int, sentence: Sentence) -> Sentence:
        """The same frame with another verb or object: "paint the door", "stop a timer"."""
        wording, random = self._wording, self._random
        places = wording.content(sentence)
        if not places or len(places) > LONGEST_FRAME:
            return []
        if random.random() < 0.12:
            return self._figure_of_speech(command, sentence)
        changed = list(sentence)
        for at in places if random.random() < 0.25 else [random.choice(places + places[:1])]:
            word, chance = sentence[at][0], random.random()
            if chance < 0.25:
                others = wording.opposites.get(word) or wording.reversed_forms(word)
            else:
                others = self._verbs if chance < 0.55 else wording.material["nouns"] if at and chance < 0.7 else []
            other = random.choice(others) if others else wording.any_word(random)
            alike = (
                any(other in group for group in wording.synonyms.get(word, ()))
                or wording.acts.get(other, 0) & self._survey.acts[command]
            )
            if alike or other in self._survey.vocabulary[command]:
                return []
            changed[at] = other, None
            if (
                at
                and sentence[at - 1][1]
                and self._survey.owners([*changed[: at - 1], (ANY_SLOT, ANY_SLOT), *changed[at + 1 :]])
            ):
                return []  # "the kitchen toaster" may be a name that is not listed
        changed = as_words(changed)
        return [] if self._survey.covering(wording.anchors(changed)) else changed

    def _remark(self, command: int, sentence: Sentence) -> Sentence:
        """A verb that any name may follow is often a noun too. Then ordinary talk follows it: "text size is tiny"."""
        end = self._random.choice(self._borrowed)[-self._random.choice([2, 2, 3]) :]
        is_talk = not any(slot or text in self._wording.articles for text, slot in end)
        return self._random.choice(self._bare_names) + end if is_talk else []

    def _figure_of_speech(self, command: int, sentence: Sentence) -> Sentence:
        """Talk where a name should be: "call it a day"."""
        slots, wording = self._commands[command].slots, self._wording
        names = [at for at, (_, slot) in enumerate(sentence) if slot and slots[slot].entity]
        talk = plain(wording.pick("chatter", self._random))
        starts = [
            at
            for at in range(len(talk) - 2)
            if {talk[at][0], talk[at + 1][0]} <= wording.function_words | {*wording.pronouns}
        ]
        if not names or not starts or any(slot.kind == "text" for slot in slots.values()):
            return []
        start = self._random.choice(starts)
        if talk[start][0] in wording.dangling:
            return []
        return sentence[: names[0]] + talk[start : start + self._random.randint(3, 4)] + sentence[names[0] + 1 :]
