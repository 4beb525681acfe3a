"""Other ways that people say a sentence, and that a recognizer writes it."""

from collections.abc import Callable
from random import Random

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import VALUE_TYPES, Command, Entity, Gap
from pyrnnlu.train.augment.filling import Filler
from pyrnnlu.train.augment.survey import Survey
from pyrnnlu.train.augment.wording import Sentence, Wording, plain, text_of

MAKING = 1 << lib.RNNLU_ACT_ON | 1 << lib.RNNLU_ACT_ADD | 1 << lib.RNNLU_ACT_SET
ASKING, SETTING = 1 << lib.RNNLU_ACT_ASK | 1 << lib.RNNLU_ACT_SHOW, 1 << lib.RNNLU_ACT_SET


class Paraphraser:
    def __init__(
        self,
        commands: list[Command],
        entities: dict[str, Entity],
        fillers: list[str],
        survey: Survey,
        filler: Filler,
        wording: Wording,
        random: Random,
    ) -> None:
        self._commands, self._entities, self._survey = commands, entities, survey
        self._filler, self._wording, self._random = filler, wording, random
        self._openers, self._closers = (wording.material[name] + fillers for name in ("openers", "closers"))
        self._hesitations = wording.language.with_sense("hesitation")
        self._asides = wording.language.with_sense("courtesy") + self._hesitations
        anywhere = {*self._openers, *self._closers, *wording.language.phrases(lib.RNNLU_ROLE_FILLER)}
        self._first_words = sorted(anywhere - {*self._hesitations})
        self._last_words = sorted(anywhere - {*self._asides})
        listed = (
            spoken.lower().split() for entity in entities.values() for value in entity.values for spoken in value.spoken
        )
        self._name_endings = {words[-1] for words in listed if len(words) > 1}
        self._prepositions = wording.dangling - wording.articles
        self._changes: list[tuple[float, Callable[[int, Sentence], Sentence]]] = [
            (0.5, self._lead_a_value),
            (0.3, self._use_synonym),
            (0.08, self._use_synonym),
            (0.12, self._move_a_slot),
            (0.2, self._move_a_particle),
            (0.15, self._point_at_it),
            (0.06, self._use_pronoun),
            (0.04, self._repeat_a_name),
            (0.25, self._leave_out_the_verb),
            (0.25, self._disturb_small_word),
            (0.1, self._hesitate),
            (0.25, self._open),
            (0.12, self._close_politely),
            (0.25, self._bound_free_words),
            (0.3, self._lengthen_free_words),
        ]

    def vary(self, command: int, sentence: Sentence) -> Sentence:
        own = {self._survey.meanings[command]}
        for chance, change in self._changes:
            if self._random.random() < chance and (changed := change(command, sentence)) is not sentence:
                owners = self._survey.owners(changed)
                sentence = changed if changed and (not owners or own & owners) else sentence
        return sentence

    def with_courtesy(self, sentence: Sentence) -> Sentence:
        """For a sentence whose slots are not known, which allows no other change."""
        chance = self._random.random()
        return self._open(0, sentence) if chance < 0.4 else self._close(sentence) if chance < 0.6 else sentence

    def _synonyms(self, command: int, phrase: str) -> list[str]:
        """Those of the phrase's only meaning, or else of the meanings that the command's other words share."""
        groups, words = self._wording.synonyms.get(phrase, []), self._survey.vocabulary[command]
        others = [[other for other in group if other != phrase] for group in groups]
        own = {*phrase.split()}
        meant = [group for group in others if any(own < own | {*one.split()} <= words for one in group)]
        return [other for group in (others if len(others) == 1 else meant) for other in group]

    def synonyms_of(self, command: int) -> list[str]:
        """The single words that may stand for the command's own."""
        words = sorted(self._survey.written[command])
        return [other for word in words for other in self._synonyms(command, word) if other.isalpha()]

    def _slot_places(self, command: int, sentence: Sentence, wanted: Callable[..., object]) -> list[int]:
        slots = self._commands[command].slots
        return [at for at, (_, slot) in enumerate(sentence) if slot and wanted(slots[slot])]

    def _lead_a_value(self, command: int, sentence: Sentence) -> Sentence:
        """Such as: "friday" becomes "on friday", and "for six" becomes "at six"."""
        places = self._slot_places(command, sentence, lambda slot: slot.kind in self._wording.leads)
        if not places:
            return sentence
        at = self._random.choice(places)
        kind, before = (
            self._commands[command].slots[sentence[at][1] or ""].kind or "",
            sentence[at - 1] if at else ("", None),
        )
        leads = self._wording.leads[kind]
        if before[0] in leads and not before[1] and self._random.random() < 0.4:
            return sentence[: at - 1] + plain(self._random.choice(leads)) + sentence[at:]
        if kind == "date" and (before[1] or before[0] not in self._wording.dangling):
            return sentence[:at] + plain(self._random.choice(leads)) + sentence[at:]
        return sentence

    def _use_synonym(self, command: int, sentence: Sentence) -> Sentence:
        known, start = [], 0
        while start < len(sentence):  # the longest phrase first, so that "turn" in "turn on" is left alone
            ends = [
                end
                for end in range(start + 1, start + 4)
                if end <= len(sentence)
                and text_of(sentence[start:end]) in self._wording.synonyms
                and not any(slot for _, slot in sentence[start:end])
            ]
            known += [(start, end) for end in ends[-1:]]
            start = max(ends, default=start + 1)
        if not known:
            return sentence
        start, end = self._random.choice(known)
        if not (others := self._synonyms(command, text_of(sentence[start:end]))):
            return sentence
        other = plain(self._random.choice(others))
        if start and sentence[start - 1][1] and text_of(other) in self._name_endings:
            return sentence  # "the hall lights" is not "the hall lamp", where lamps have names
        changed = sentence[:start] + other + sentence[end:]
        rivals = self._survey.covering(self._wording.anchors(changed))
        return (
            sentence
            if rivals and self._survey.meanings[command] not in rivals and self._similar(command, rivals)
            else changed
        )

    def _similar(self, command: int, rivals: set[str]) -> bool:
        """Whether a rival takes slots of the same types, so that only the words tell them apart."""
        types = set(self._commands[command].slots.values())
        others = (
            other for other, meaning in zip(self._commands, self._survey.meanings, strict=True) if meaning in rivals
        )
        return any(types & set(other.slots.values()) or not types or not other.slots for other in others)

    def _move_a_slot(self, command: int, sentence: Sentence) -> Sentence:
        """Moves a phrase such as "at six" to the end or the start."""
        if self._has_free_text(command, sentence):
            return sentence
        places = [at for at, (text, slot) in enumerate(sentence[1:-1], 1) if not slot and text in self._prepositions]
        phrases = [
            (at, at + 2)
            for at in places
            if sentence[at + 1][1] and (at + 2 == len(sentence) or sentence[at + 2][1] or at + 2 in places)
        ]
        if not phrases:
            return sentence
        start, end = self._random.choice(phrases)
        rest = sentence[:start] + sentence[end:]
        return (
            rest + sentence[start:end]
            if end < len(sentence) or self._random.random() < 0.7
            else sentence[start:end] + rest
        )

    def _move_a_particle(self, command: int, sentence: Sentence) -> Sentence:
        """Such as: "turn off the lights" becomes "turn the lights off", and the other way round."""
        particles = [
            at for at, (text, slot) in enumerate(sentence) if not slot and text in self._wording.material["particles"]
        ]
        if len(sentence) < 4 or len(particles) != 1 or self._has_free_text(command, sentence):
            return sentence
        verb, second, *rest = sentence
        if particles == [1] and rest[0][0] in self._wording.articles:
            # The object ends before a preposition; one that is no small word shows by the article after it.
            ends = [
                at - (text in self._wording.articles)
                for at, (text, _) in enumerate(rest)
                if at > 1 and text in self._wording.dangling
            ]
            end = min(ends, default=len(rest))
            return [verb, *rest[:end], second, *rest[end:]]
        return (
            [verb, rest[-1], second, *rest[:-1]]
            if particles == [len(sentence) - 1] and second[0] in self._wording.articles
            else sentence
        )

    def _point_at_it(self, command: int, sentence: Sentence) -> Sentence:
        """Such as: "forward this message" becomes "forward this", where a slot still says what is meant."""
        content = self._wording.content(sentence)
        for at in content:
            if at and sentence[at - 1][0] in self._wording.pronouns and at + 1 not in content:
                shorter = sentence[:at] + sentence[at + 1 :]
                if self._wording.content(shorter) and any(slot for _, slot in shorter):
                    return shorter
        return sentence

    def _has_free_text(self, command: int, sentence: Sentence) -> bool:
        return bool(self._slot_places(command, sentence, lambda slot: not slot.entity and slot.kind not in VALUE_TYPES))

    def _things(self, command: int, sentence: Sentence) -> list[int]:
        """The places of names of things, as opposed to states or colours."""
        places = self._slot_places(command, sentence, lambda slot: slot.entity and not slot.kind)
        slots = self._commands[command].slots
        return [
            at
            for at in places
            if (at and sentence[at - 1][0] in self._wording.articles)
            or self._entities[slots[sentence[at][1] or ""].entity or ""].open
        ]

    def _use_pronoun(self, command: int, sentence: Sentence) -> Sentence:
        places = self._things(command, sentence)
        if len(places) != 1 or not self._wording.pronouns:
            return sentence
        at, after = places[0], sentence[places[0] + 1 :]
        if after and not after[0][1] and len(after[0][0]) > 4:  # "the kitchen lights" has no "it lights"
            return sentence
        pronoun = self._wording.pronouns[int(len(self._wording.pronouns) * self._random.random() ** 3)]
        return (
            sentence[: at - (at > 0 and sentence[at - 1][0] in self._wording.articles)]
            + [(pronoun, sentence[at][1])]
            + after
        )

    def _repeat_a_name(self, command: int, sentence: Sentence) -> Sentence:
        places = self._things(command, sentence)
        if not places or not self._wording.conjunctions:
            return sentence
        at = self._random.choice(places)
        slot = sentence[at][1] or ""
        article = (
            sentence[at - 1 : at]
            if at and sentence[at - 1][0] in self._wording.articles and self._random.random() < 0.6
            else []
        )
        another = [
            (self._wording.conjunctions[0], None),
            *article,
            (self._filler.value(self._commands[command], Gap(slot)), slot),
        ]
        return sentence[: at + 1] + another + sentence[at + 1 :]

    def _leave_out_the_verb(self, command: int, sentence: Sentence) -> Sentence:
        """Such as "timer for ten minutes", "i need a timer" and "the weather", where that can mean nothing else."""
        wording, start = self._wording, self._wording.object_start(sentence)
        rest, slots = sentence[start:], {slot for _, slot in sentence[start:] if slot}
        acts = wording.acts.get(text_of(sentence[:start])) or wording.acts.get(sentence[0][0], 0)
        is_new = rest[0][0] not in wording.material["articles"][:2]
        asks = acts and not acts & ~ASKING
        implied = asks or (acts == SETTING and slots) or (is_new and acts and not acts & ~MAKING)
        if not start or not implied:
            return sentence
        takers = (
            index for index in self._survey.using(wording.anchors(rest)) if slots <= self._commands[index].slots.keys()
        )
        if {self._survey.meanings[index] for index in takers} != {self._survey.meanings[command]}:
            return sentence
        if (is_new or asks) and self._random.random() < 0.4:
            return plain(wording.pick("requests", self._random)) + rest
        return rest[1:] if self._random.random() < 0.8 else rest

    def _disturb_small_word(self, command: int, sentence: Sentence) -> Sentence:
        wording, random = self._wording, self._random
        places = [
            at
            for at, (text, slot) in enumerate(sentence)
            if not slot and (text in wording.function_words or text in wording.mishearings or "'" in text)
        ]
        names = [
            at
            for at in self._slot_places(command, sentence, lambda slot: slot.entity)
            if at and sentence[at - 1][0] not in wording.articles
        ]
        if names and random.random() < 0.2:
            at = random.choice(names)
            return sentence[:at] + plain(wording.pick("articles", random)) + sentence[at:]
        if not places or len(sentence) < 2:
            return sentence
        at, chance = random.choice(places), random.random()
        word = sentence[at][0]
        if "'" in word:
            return sentence if word[0] == "'" else sentence[:at] + plain(word.replace("'", "")) + sentence[at + 1 :]
        other = ""
        if chance < 0.35 and word in wording.articles:
            other = wording.pick("articles", random)
        elif chance < 0.55 and word in wording.mishearings:
            other = random.choice(wording.mishearings[word])
        if not other and word in wording.opposites:
            return sentence
        changed = sentence[:at] + plain(other) + sentence[at + 1 :]
        return changed if wording.content(changed) or not wording.content(sentence) else sentence

    def _free_places(self, command: int, sentence: Sentence) -> list[int]:
        return self._slot_places(command, sentence, lambda slot: slot.kind == "text")

    def _any_of(self, phrases: list[str]) -> Sentence:
        return plain(self._random.choice(phrases or [""]))

    def _hesitate(self, command: int, sentence: Sentence) -> Sentence:
        at, free = self._random.randint(0, len(sentence)), self._free_places(command, sentence)
        usual = self._wording.material["hesitations" if self._random.random() < 0.8 else "closers"]
        phrases = self._hesitations if at in free else self._asides if at - 1 in free else usual
        return sentence[:at] + self._any_of(phrases) + sentence[at:]

    def _open(self, command: int, sentence: Sentence) -> Sentence:
        return self._any_of(self._openers) + sentence

    def _close(self, sentence: Sentence) -> Sentence:
        return sentence + self._any_of(self._closers)

    def _close_politely(self, command: int, sentence: Sentence) -> Sentence:
        """After free text, a "now" or an "okay" is more of that text."""
        ends_freely = len(sentence) - 1 in self._free_places(command, sentence)
        return sentence + self._any_of(self._asides) if ends_freely else self._close(sentence)

    def _bound_free_words(self, command: int, sentence: Sentence) -> Sentence:
        """A slot that takes any words could swallow a courtesy beside it, so that is shown more often."""
        free = self._free_places(command, sentence)
        if len(sentence) - 1 in free:
            return self._close_politely(command, sentence)
        return self._open(command, sentence) if 0 in free else sentence

    def _lengthen_free_words(self, command: int, sentence: Sentence) -> Sentence:
        """Words that are passed over elsewhere belong to free text: "say hello", "just in time"."""
        places = self._slot_places(command, sentence, lambda slot: slot.kind == "text" and not slot.like)
        if not places:
            return sentence
        at = self._random.choice(places)
        if at and self._random.random() < 0.4:
            longer = self._any_of(self._first_words) + [sentence[at]]
        else:
            longer = [sentence[at]] + self._any_of(self._last_words)
        return sentence[:at] + [(text_of(longer), sentence[at][1])] + sentence[at + 1 :]
