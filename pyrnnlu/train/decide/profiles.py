"""What each command's sentences are like, for the verifier to hold new sentences against."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import Command
from pyrnnlu.format.decision import Profile
from pyrnnlu.train.augment.corpus import Corpus
from pyrnnlu.train.augment.matching import weighted
from pyrnnlu.train.augment.wording import Sentence, text_of
from pyrnnlu.train.decide.bank_words import BankWords
from pyrnnlu.train.rows import Reader, Row, Tokens
from pyrnnlu.train.tagger.lexicon import Lexicon

SMALL = lib.RNNLU_ROLE_FUNCTION | lib.RNNLU_ROLE_FILLER | lib.RNNLU_ROLE_PRONOUN
FAMILIAR_ACT, FAMILIAR_BORROWED_ACT = 0.05, 0.15  # shares of the sentences at which an act is wholly familiar
OWN_ACTS = [lib.RNNLU_ACT_NEGATION, lib.RNNLU_ACT_RETRACT]  # only the author can make these familiar
UNDOING_ACTS = [lib.RNNLU_ACT_OFF, lib.RNNLU_ACT_UNDO, lib.RNNLU_ACT_CLOSE, lib.RNNLU_ACT_BACK]
LEAST_UNDOING = 0.2  # in fewer borrowed sentences they are asides: "it was off, so turn it on"
RIVALS, RIVAL_LIKENESS = 24, 0.3  # a request that is so like a command counts in full
SIBLING = 0.1  # the likeness that commands have by being of one assistant
LEAST_CONTRARY = 0.2
OF_A_SYNONYM = 0.7  # familiarity
USUAL_DIRECTION, SUBJECT_WORDS = 0.6, 4  # the share of the sentences that show it; how many key words name the subject


class Room(NamedTuple):
    """The most that one profile holds."""

    words: int
    key_words: int
    contrary_words: int
    prototypes: int

    @property
    def size(self) -> int:
        """In bytes."""
        return 4 * (self.words + self.contrary_words + self.prototypes)


USUAL_ROOM = Room(220, 28, 80, 32)


def profile_room(size: int, commands: int) -> Room:
    """All profiles together take at most a twentieth of a model's size."""
    words = min(max(size // 20 // commands // 6, 12), USUAL_ROOM.words)
    return Room(
        words, min(words * 2 // 3, USUAL_ROOM.key_words), words // 3, min(words // 4 + 1, USUAL_ROOM.prototypes)
    )


class Sample:
    """The words of some sentences outside their slots, and their acts, for each command."""

    def __init__(self, words: Tokens, reader: Reader, lexicon: Lexicon) -> None:
        entries, roles = lexicon.find(words.table["key"]), words.table["roles"]
        usable = (words.tags <= 0) & (entries >= 0) & (roles & SMALL == 0)
        entries, spoken = np.where(usable, entries, -1).tolist(), (roles & SMALL == 0).tolist()
        self.sentences: list[list[frozenset[int]]] = [[] for _ in reader.schema.commands]
        self.openers: list[set[int]] = [set() for _ in reader.schema.commands]
        for row, start, end in zip(words.rows, words.starts.tolist(), words.starts[1:].tolist(), strict=False):
            self.sentences[row.command].append(frozenset(entries[start:end]) - {-1})
            self.openers[row.command].add(next((entries[at] for at in range(start, end) if spoken[at]), -1))
        self.acts = np.zeros((len(self.sentences), lib.RNNLU_ACTS))
        np.add.at(self.acts, np.array([row.command for row in words.rows], np.int64), reader.acts(words))
        sizes = np.maximum([len(own) for own in self.sentences], 1)
        self.acts /= sizes[:, None]
        uses = [(index, word) for index, own in enumerate(self.sentences) for sentence in own for word in sentence]
        commands, used = np.array(uses, np.int64).reshape(-1, 2).T
        self.shares = sparse.csr_array((1 / sizes[commands], (commands, used)), (len(sizes), len(lexicon.keys)))


def read_borrowed(borrowed: list[tuple[int, Sentence]], reader: Reader) -> Tokens:
    """Their values are slots, whether or not the command has a slot for them."""
    words = reader.read([Row(text_of(sentence), index) for index, sentence in borrowed])
    pieces = [piece for _, sentence in borrowed for piece in sentence]
    counts = np.diff(reader.read([Row(text, 0) for text, _ in pieces]).starts)
    words.tags = np.repeat([bool(slot) for _, slot in pieces], counts).astype(np.int32)
    return words


def prototypes_of(sentences: list[frozenset[int]], keys: list[int], salience: np.ndarray, most: int) -> list[int]:
    """The commonest sets of key words, without those that say too little to stand for the command."""
    sets = Counter(sentence.intersection(keys) for sentence in sentences)
    weights = {words: salience[list(words)].sum() for words in sets}
    least = np.median([weights[words] for words in sets.elements()]) / 2
    return [sum(1 << keys.index(word) for word in words) for words, _ in sets.most_common() if weights[words] >= least][
        :most
    ]


def familiarity(mine: Counter[int], borrowed: Counter[int], synonyms: list[int]) -> dict[int, float]:
    """What the author wrote is familiar; what is borrowed, the more so the more often."""
    familiar = dict.fromkeys(synonyms, OF_A_SYNONYM)
    familiar |= {word: max(min(0.4 + 0.2 * uses, 1), familiar.get(word, 0)) for word, uses in borrowed.items()}
    return familiar | dict.fromkeys(mine, 1.0)


def contrary_words(shares: sparse.csr_array, others: sparse.csr_array, salience: np.ndarray) -> Iterator[np.ndarray]:
    """For each command, each word's share in its rivals: the other requests, counted by how like it they are."""
    rivals = sparse.vstack([shares, others], "csr")
    own, theirs = weighted(shares, salience), weighted(rivals, salience).T
    for index in range(shares.shape[0]):
        likeness = (own[[index]] @ theirs).toarray()[0]
        likeness[: shares.shape[0]] += SIBLING
        likeness[index] = 0
        nearest = np.argsort(-likeness, kind="stable")[:RIVALS]
        yield (rivals[nearest].toarray() * np.minimum(likeness[nearest] / RIVAL_LIKENESS, 1)[:, None]).max(0)


def acts_of(command: Command, mine: np.ndarray, borrowed: np.ndarray, my_part: float) -> list[tuple[float, float]]:
    """From the shares of the sentences that show each act: how familiar it is, and how usual."""
    borrowed = borrowed.copy()
    borrowed[OWN_ACTS] = 0
    borrowed[UNDOING_ACTS] *= borrowed[UNDOING_ACTS] > LEAST_UNDOING
    shown = mine > 0 if command.templates else mine / FAMILIAR_ACT
    familiar = np.maximum(shown, (borrowed / FAMILIAR_BORROWED_ACT) ** 2).clip(0, 1)
    return list(zip(familiar.tolist(), (my_part * mine + (1 - my_part) * borrowed).tolist(), strict=True))


def mark_opposites(commands: list[Command], profiles: list[Profile]) -> None:
    """Finds the commands that go opposite ways with the same slots or, if they have none, the same subject.

    Undoing is left out, since it is never meant unless it is said: "a timer" asks for one.
    """
    ways: dict[tuple[frozenset[str] | int, int], list[Profile]] = {}
    for command, profile in zip(commands[1:], profiles[1:], strict=True):
        usual, way = max((usual, act) for act, (_, usual) in enumerate(profile.acts[: lib.RNNLU_ACT_SHOW]))
        if usual > USUAL_DIRECTION and way not in (lib.RNNLU_ACT_ADD, lib.RNNLU_ACT_UNDO):
            subjects = [word[0] for word in profile.words[: min(SUBJECT_WORDS, profile.key_count)]]
            for about in [frozenset(command.slots)] if command.slots else subjects:
                ways.setdefault((about, way), []).append(profile)
    for (about, way), alike in ways.items():
        for profile in alike:
            profile.has_opposite |= (about, way ^ 1) in ways


def learn_profiles(corpus: Corpus, held_out: np.ndarray, reader: Reader, bank: BankWords, room: Room) -> list[Profile]:
    """One for each command."""
    hidden, lexicon = set(held_out.tolist()), bank.marked_lexicon()
    own = Sample(reader.read([row for row in corpus.plain if row.origin not in hidden]), reader, lexicon)
    borrowed = Sample(read_borrowed(corpus.borrowed, reader), reader, lexicon)
    my_parts = np.array([0.5 if some else 1 for some in borrowed.sentences])
    all_shares = sparse.csr_array(own.shares * my_parts[:, None] + borrowed.shares * (1 - my_parts[:, None]))
    salience, profiles = (lexicon.flags >> lib.RNNLU_SALIENCE_SHIFT) / lib.RNNLU_ALWAYS, [Profile()]
    contraries = contrary_words(all_shares[1:], bank.shares[corpus.other_groups], salience)
    for index, (command, contrary) in enumerate(zip(reader.schema.commands[1:], contraries, strict=True), 1):
        mine, theirs = own.sentences[index] or [frozenset()], borrowed.sentences[index]
        my_uses, their_uses = (Counter(word for sentence in some for word in sentence) for some in (mine, theirs))
        synonyms = lexicon.find(reader.read([Row(word, 0) for word in corpus.synonyms[index]]).table["key"])
        familiar = familiarity(my_uses, their_uses, synonyms[synonyms >= 0].tolist())
        shares = all_shares[[index]].toarray()[0]
        worth = (shares + 0.02) * (salience + 0.07)
        worth[list(my_uses)] += 0.1 * bool(command.templates)
        ranked = sorted(sorted(familiar), key=lambda word: -worth[word])[: room.words]
        keys = [word for word in ranked[: room.key_words] if shares[word]]
        ordered = keys + [word for word in ranked if word not in keys]
        words = [(word, shares[word], familiar[word], word in own.openers[index]) for word in ordered]
        contrary = np.sqrt(contrary) * (salience > LEAST_CONTRARY)
        contrary[list(familiar)] = 0
        against = np.argsort(-contrary, kind="stable")[: room.contrary_words].tolist()
        words += [(word, contrary[word], 0, False) for word in against if contrary[word] > LEAST_CONTRARY]
        prototypes = prototypes_of(mine * (1 + len(theirs) // len(mine)) + theirs, keys, salience, room.prototypes)
        acts = acts_of(command, own.acts[index], borrowed.acts[index], my_parts[index])
        profiles.append(Profile(words, len(keys), prototypes, acts, len({*mine, *theirs})))
    mark_opposites(reader.schema.commands, profiles)
    return profiles
