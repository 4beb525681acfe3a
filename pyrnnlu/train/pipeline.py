"""One training run, from a dataset to the bytes of a model."""

from dataclasses import asdict, replace
from functools import cache

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import Dataset
from pyrnnlu.format.decision import Profile, Verifier, shipped_verifier
from pyrnnlu.format.writer import SectionWriter
from pyrnnlu.languages.folds import blocks_of, fold_table
from pyrnnlu.train import budget as budgets
from pyrnnlu.train.decide.bank_words import BankWords
from pyrnnlu.train.decide.calibration import ENOUGH_ROWS, calibrate_network, calibrate_verifier, choose_slot_bonus
from pyrnnlu.train.decide.needs import learn_needs
from pyrnnlu.train.decide.profiles import learn_profiles, profile_room
from pyrnnlu.train.decide.scope import MOST_COVERAGE, blank_scope, fit_scope
from pyrnnlu.train.decide.templates import Templates
from pyrnnlu.train.pack import quantize, sections
from pyrnnlu.train.pack.sections import Decision, Network, Parts, Search
from pyrnnlu.train.preparation import DEFAULT_LANGUAGE, dev_rows, prepare
from pyrnnlu.train.prior import Prior
from pyrnnlu.train.recipe import Recipe, for_a_corpus, for_pretrained
from pyrnnlu.train.rows import Reader, Row
from pyrnnlu.train.tagger import network
from pyrnnlu.train.tagger.channel_settings import Channels
from pyrnnlu.train.tagger.channel_tagger import ChannelTagger
from pyrnnlu.train.tagger.common_words import with_common_words
from pyrnnlu.train.tagger.data import TaggerData
from pyrnnlu.train.tagger.layers import Parameters
from pyrnnlu.train.tagger.lexicon import Lexicon
from pyrnnlu.train.tagger.pretraining import load_pretrained
from pyrnnlu.train.tagger.usual import UsualTagger
from pyrnnlu.train.translator.experts import UNCALIBRATED_MIX, USUAL_MIX, learn_mix
from pyrnnlu.train.translator.grouping import with_categories
from pyrnnlu.train.translator.heads import Heads, shares_slot_layer, with_blank_packs

NOTHING = np.zeros(0, np.int64)
NARROW, NARROW_SHARPNESS = 32, 1.25  # so narrow a network scores more flatly than the verifier's weights expect
LARGE_GRAMMAR = 20_000  # drawn sentences
SMALL_DATA = 4000  # written rows; so few cannot spare any, so they are held out only from a first, trial fit


class Training:
    """After `run`, `parameters`, `heads`, `mix` and `slot_bonus` are the floating-point model that was quantized.

    With Channels in place of a Recipe, the tagger is that of Yao et al., and the prior serves only its side channel.
    """

    def __init__(
        self,
        dataset: Dataset,
        prior: Prior | None,
        recipe: Recipe | Channels | None = None,
        budget: int | None = None,
        seed: int = 0,
    ) -> None:
        channels, side_prior, dataset = None, prior, with_categories(dataset)
        if isinstance(recipe, Channels):
            channels, recipe, prior = recipe, recipe.recipe(), None
        recipe, self._prior, self._seed = recipe or Recipe(), prior, seed
        extra_draws = bool(budget) or not load_pretrained(dataset.language or DEFAULT_LANGUAGE, recipe, prior)
        prepared = prepare(dataset, prior, seed, None, recipe.single_step, recipe.augment, extra_draws)
        self.schema, self.corpus, self._language = prepared.schema, prepared.corpus, prepared.language
        listed = [text for entity in dataset.entities.values() for value in entity.values for text in value.spoken]
        self._blocks = blocks_of([*listed, *(row.text for row in self.corpus.plain)])
        has_spans = any(row.spans for row in self.corpus.sampled)
        is_corpus = recipe.augment and not self.corpus.varied
        shows_slots_fully = is_corpus and has_spans and self.corpus.coverage > MOST_COVERAGE
        if is_corpus:
            recipe = for_a_corpus(recipe, len(self.corpus.written), budgets.is_compact(budget), shows_slots_fully)
        self._needs, self._is_compact = learn_needs(self.schema.commands, self.corpus.plain), budgets.is_compact(budget)
        self._templates = cache(lambda size: Templates(self.schema, self._language, self._folds(), size))
        self._about = {"language": self._language.code, "seed": seed, "budget": budget} | dataset.about
        self._about |= {"prior": prior and prior.label, "prior_fingerprint": prior and prior.fingerprint}
        self.recipe = budgets.plan(recipe, budget, prior is not None, self._fixed_size, shows_slots_fully)
        self._pretrained = pretrained = load_pretrained(self._language.code, self.recipe, prior)
        if pretrained:
            self._about["pretrained"] = pretrained.stamp
            has_scope = bool(self._blank_decision(self.recipe).scope)
            is_hard = has_spans or len(self.corpus.varied) > LARGE_GRAMMAR
            self.recipe = for_pretrained(self.recipe, pretrained.spelling_rows, has_scope, is_hard)
        self.reader, self._decision = self._reader_for(self.recipe), self._blank_decision(self.recipe)
        self._data = data = TaggerData(self.reader, self.corpus)
        self.tagger = (
            ChannelTagger(data, channels, side_prior, seed)
            if channels
            else UsualTagger(data, self.recipe, prior, self._pretrained, seed)
        )
        self._bank = BankWords(self.tagger.lexicon, self.corpus.bank)
        self.lexicon = self._bank.marked_lexicon()

    def _folds(self) -> bytes:
        return fold_table(self._blocks) if self._is_compact else fold_table()

    def _reader_for(self, recipe: Recipe) -> Reader:
        return Reader(self.schema, self._language, self._folds(), recipe.spelling_rows)

    def _parts(
        self,
        reader: Reader,
        lexicon: Lexicon,
        parameters: Parameters,
        rows: np.ndarray,
        recipe: Recipe,
        decision: Decision,
    ) -> Parts:
        writer = SectionWriter("rnnlu_shared")
        fields = quantize.write_network(writer, parameters, rows, recipe, shares_slot_layer(self.schema, recipe))
        about = self._about | {"recipe": asdict(recipe), "mix": USUAL_MIX.tolist()}
        search = Search(recipe.top_k, recipe.skip)
        parts = Parts(reader, lexicon, Network(bytes(writer.content), fields), decision, search, about)
        return with_blank_packs(parts, recipe, shares_slot_layer(self.schema, recipe))

    def _blank_decision(self, recipe: Recipe) -> Decision:
        pretrained = load_pretrained(self._language.code, recipe, self._prior)
        profiles, scope = (
            [Profile() for _ in self.schema.commands],
            blank_scope(self.schema, self.corpus, recipe, pretrained),
        )
        return Decision(self._templates(recipe.size), self._needs, profiles, shipped_verifier(), scope)

    def _fixed_size(self, recipe: Recipe) -> int:
        decision, recipe, one = self._blank_decision(recipe), replace(recipe, spelling_rows=0), np.zeros(1, np.uint16)
        width = recipe.meaning_width if self._prior else 0
        rows = lib.RNNLU_SPELLING_ROWS + 8 + 2 * len(self.schema.entities)
        lexicon = Lexicon(one, one, one, one, np.zeros((1, width), np.uint8), one, rows)
        parameters = network.initial_parameters(recipe, width, rows, self.schema.heard_slots, 1, 0)
        parts = self._parts(self._reader_for(recipe), lexicon, parameters, parameters["rows"], recipe, decision)
        commands = len(self.schema.commands)
        return len(sections.write_model(parts)) + commands * profile_room(recipe.size, commands).size

    def _fit(self, held_out: np.ndarray, is_trial: bool = False) -> Parts:
        targets, lexicon, keys = self.corpus.targets(held_out), self.lexicon, self._data.counted.table["key"]
        self.parameters = self.tagger.fit(held_out, is_trial)
        spellings, entries = np.zeros((len(lexicon.keys), lib.RNNLU_SPELLINGS), np.int64), lexicon.find(keys)
        spellings[entries[entries >= 0]] = self._data.counted.table["spelling_rows"][entries >= 0]
        rows = quantize.baked_rows(self.parameters, lexicon, spellings)
        room = profile_room(self.recipe.size, len(self.schema.commands))
        self._decision = replace(
            self._decision, profiles=learn_profiles(self.corpus, held_out, self.reader, self._bank, room)
        )
        parts = self._parts(self.reader, lexicon, self.parameters, rows, self.recipe, self._decision)
        parts = with_common_words(parts, self._data.counted, self.recipe.common_words)
        nodes = range(len(self.schema.nodes))
        self.heads = Heads(parts, self.recipe, self.corpus, held_out, targets, self.parameters, nodes, self._seed, {})
        if self._pretrained and self._decision.scope:
            scope = fit_scope(self._decision.scope, self.corpus, self._pretrained, self.heads.training_set)
            self._decision = replace(self._decision, scope=scope)
        return parts

    def _finish(self, parts: Parts, search: Search) -> bytes:
        packs = self.heads.packs(self.mix, self.slot_bonus)
        about = parts.about | {"mix": self.mix.round(3).tolist(), "slot_bonus": self.slot_bonus}
        return sections.write_model(
            replace(parts, decision=self._decision, search=search, about=about, packs=list(packs.values()))
        )

    def _calibrate(self, parts: Parts, rows: list[Row]) -> Search:
        self.mix = UNCALIBRATED_MIX * (NARROW_SHARPNESS if self.recipe.input_width <= NARROW else 1)
        self.slot_bonus = 0.0
        if sum(row.command > 0 for row in rows) < ENOUGH_ROWS:
            return parts.search
        self.mix = learn_mix(self.schema, list(self.heads.experts.values()), self.heads.training_set_of(rows))

        def with_bonus(bonus: float) -> bytes:
            self.slot_bonus = bonus
            return self._finish(parts, parts.search)

        self.slot_bonus = choose_slot_bonus(with_bonus, rows)

        def with_verifier(verifier: Verifier) -> bytes:
            self._decision = replace(self._decision, verifier=verifier)
            return self._finish(parts, parts.search)

        verifier = calibrate_verifier(with_verifier, rows, self.schema, self.corpus.coverage)
        return calibrate_network(with_verifier(verifier), parts.search, rows, self.schema)

    def _hold_out(self) -> np.ndarray:
        """Evenly from every command, and never a command's only rows."""
        written = [row for row in self.corpus.written if not self.schema.commands[row.command].templates]
        random = np.random.default_rng(self._seed)
        commands = np.array([row.command for row in written], np.int64)
        order = np.lexsort((random.random(len(written)), commands))
        order = order[np.arange(len(order)) - np.searchsorted(commands[order], commands[order]) >= 2]
        count = len(written) // 5 if len(written) < SMALL_DATA else min(max(len(written) // 16, 400), 3000)
        chosen = order[:: max(len(order) // max(count, 1), 2)]
        return (
            np.array([written[at].origin for at in chosen]) if (commands[chosen] > 0).sum() >= ENOUGH_ROWS else NOTHING
        )

    def run(self, dev: Dataset | None = None) -> bytes:
        """The model file. It is calibrated on `dev`, or else on rows that are held out."""
        held_out = NOTHING if dev else self._hold_out()
        rows = dev_rows(dev, self.schema) if dev else [self.corpus.written[index] for index in held_out]
        refitted = len(held_out) > 0 and len(self.corpus.written) < SMALL_DATA
        parts = self._fit(held_out, is_trial=refitted)
        search = self._calibrate(parts, rows)
        return self._finish(self._fit(NOTHING) if refitted else parts, search)
