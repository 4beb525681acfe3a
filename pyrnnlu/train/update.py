"""Adding, replacing or removing one category. The shared tagger is frozen, and every other pack is kept as it is."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from pyrnnlu._core import ffi, lib
from pyrnnlu.data.dataset import Dataset
from pyrnnlu.errors import DataError
from pyrnnlu.format.decision import WEIGHED, Verifier
from pyrnnlu.model import Model
from pyrnnlu.train.budget import ENTRY_BYTES
from pyrnnlu.train.decide.bank_words import BankWords
from pyrnnlu.train.decide.needs import learn_needs
from pyrnnlu.train.decide.profiles import learn_profiles, profile_room
from pyrnnlu.train.decide.scope import blank_scope, fit_scope
from pyrnnlu.train.decide.templates import Templates
from pyrnnlu.train.identity import sentence_digest, signature_digest, split_identity
from pyrnnlu.train.pack import sections
from pyrnnlu.train.pack.sections import Decision, Network, Parts, Search
from pyrnnlu.train.preparation import prepare, tell
from pyrnnlu.train.prior import load_prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Reader, dtype_of
from pyrnnlu.train.schema import Names, Schema
from pyrnnlu.train.tagger.lexicon import Lexicon, extend_lexicon
from pyrnnlu.train.tagger.pretraining import load_pretrained
from pyrnnlu.train.translator.grouping import with_categories
from pyrnnlu.train.translator.heads import Heads


def stored_array(model: Model, span: Any, dtype: Any) -> np.ndarray:
    return np.frombuffer(model.shared.read(span.offset, span.count * np.dtype(dtype).itemsize), dtype)


def stored_lexicon(model: Model) -> Lexicon:
    tagger = model.shared.root.tagger
    entries = stored_array(model, tagger.entries, dtype_of("rnnlu_entry"))
    packed = stored_array(model, tagger.embeddings, np.uint8).reshape(len(entries), -1)
    keys, rows, weights, flags = (entries[name] for name in ("key", "row", "weight", "flags"))
    marks = stored_array(model, tagger.mark_rows, np.uint16)
    return Lexicon(
        keys,
        rows,
        weights,
        flags,
        np.hstack([packed & 15, packed >> 4]),
        marks,
        tagger.rows.count // tagger.input_width,
    )


def stored_network(model: Model) -> Network:
    """The network is written first, and the lexicon's buckets straight after it."""
    tagger = model.shared.root.tagger
    fields = {name: getattr(tagger, name) for name, _ in ffi.typeof(tagger).fields}
    return Network(model.shared.read(0, tagger.buckets.offset), fields)


def stored_names(model: Model) -> Names:
    shared = model.shared
    attributes = [shared.text(attribute.text) for attribute in shared.array("rnnlu_attribute", shared.root.attributes)]
    return Names(shared.texts(shared.root.slot_names), model.entities, attributes, shared.texts(shared.root.labels))


def stored_search(model: Model, recipe: Recipe) -> Search:
    search = model.shared.root.search
    return Search(search.top_k, recipe.skip, search.sharpness / 256, search.slack / lib.RNNLU_BIT)


def stored_verifier(model: Model) -> Verifier:
    decision = model.decision
    weights = stored_array(model, decision.weights, np.int16) / 2**lib.RNNLU_WEIGHT_SHIFT
    return Verifier(
        dict(zip(WEIGHED, weights.tolist(), strict=True)),
        decision.accept / lib.RNNLU_CERTAIN,
        decision.suggest / lib.RNNLU_CERTAIN,
    )


def is_within(path: str, category: str) -> bool:
    return not category or f"{path}/".startswith(f"{category}/")


def keep_packs(model: Model, schema: Schema, category: str) -> dict[int, bytes]:
    """The packs of the nodes that are neither in the category nor above it. Puts their children in the stored order."""
    shared, identities, kept = model.shared, list(map(split_identity, model.about["commands"])), {}
    paths = [shared.text(node.path) for node in model.nodes]
    nodes = {node.path: index for index, node in enumerate(schema.nodes)}
    for path in sorted({*paths, *nodes}):
        if is_within(path, category) or is_within(category, path):
            continue
        changed = DataError(f"the category {path} has changed too; change one at a time, or train anew", model.name)
        if path not in paths or path not in nodes:
            raise changed
        stored, node = paths.index(path), schema.nodes[nodes[path]]
        children, slots = (
            list(shared.array("uint16_t", getattr(model.nodes[stored], name))) for name in ("children", "slots")
        )
        known = [identities[child] for child in children if child < lib.RNNLU_CHILD_NODE]
        order = [signature for _, signature in known]
        below = [paths[child - lib.RNNLU_CHILD_NODE] for child in children if child >= lib.RNNLU_CHILD_NODE]
        commands = {signature_digest(schema.commands[index]): index for index in node.commands}
        if sorted(order) != sorted(commands) or not {*node.slots} <= {*slots} or not {*below} <= nodes.keys():
            raise changed
        node.commands, node.nodes, node.slots = [commands[one] for one in order], [nodes[one] for one in below], slots
        for (sentences, _), command in zip(known, (schema.commands[index] for index in node.commands), strict=True):
            if sentences and sentences != sentence_digest(command):
                if command.templates or command.declared:
                    raise DataError(f"the sentences of {command.name} are not the same, so {changed.cause}", model.name)
                tell(f"warning: the rows of {command.name} have changed, but its category {path} is kept as it was")
        kept[nodes[path]] = model.pack(stored).read(0, model.sections[stored + 1].size)
    if kept and not any(sentences for sentences, _ in identities):
        tell(f"warning: {model.name} has no record of its sentences, so any edit outside {category} goes unseen")
    return kept


def room_for(model: Model, recipe: Recipe, schema: Schema, lexicon: Lexicon) -> int:
    """Without a budget, a model grows by its new words and packs."""
    words = (len(lexicon.keys) - model.shared.root.tagger.entries.count) * (
        ENTRY_BYTES + lexicon.embeddings.shape[1] // 2
    )
    packs = max(len(schema.nodes) - len(model.nodes), 0) * max(model.pack_sizes, default=0)
    return max(recipe.size, model.header.file_size + words + packs)


def update(
    path: str | os.PathLike[str],
    dataset: Dataset,
    category: str,
    prior_choice: str | None = None,
    budget: int | None = None,
    seed: int = 0,
) -> bytes:
    model, category = Model.whole(path), category.strip("/")
    about, text = model.about, model.shared.text
    recipe, mix = Recipe(**about["recipe"]), np.array(about["mix"])
    if recipe.single_step or recipe.online_only:
        raise DataError("a model without Level-2 slot heads cannot be updated; train it anew", path)
    if (dataset.language or about["language"]) != about["language"]:
        raise DataError(f"the model's language is {about['language']}, and the data's is {dataset.language}", path)
    groups = {text(signature.name): text(signature.category) for signature in model.signatures}
    dataset = with_categories(replace(dataset, language=about["language"]), groups, category)
    categories = {*groups.values(), *(own for command in dataset.commands for own in command.categories)} - {""}
    if not category or not any(is_within(own, category) for own in categories):
        raise DataError(
            f"neither the data nor the model has the category {category!r}; they have: {', '.join(sorted(categories))}"
        )
    prior = load_prior((prior_choice or about["prior"]) if about["prior"] else "none", about["language"])
    if about["prior"] and (not prior or prior.fingerprint != about["prior_fingerprint"]):
        raise DataError(f"the model was trained with the prior {about['prior']}, and an update needs the same", path)

    prepared = prepare(dataset, prior, seed, stored_names(model), for_tagger=False)
    schema, corpus, folds = prepared.schema, prepared.corpus, model.shared.root.folds
    kept = keep_packs(model, schema, category)
    reader = Reader(
        schema,
        prepared.language,
        model.shared.read(folds.offset, folds.count * ffi.sizeof("rnnlu_fold")),
        recipe.spelling_rows,
    )
    plain, inside = (
        reader.read(corpus.plain),
        [
            row
            for row in corpus.plain
            if any(is_within(own, category) for own in schema.commands[row.command].categories)
        ],
    )
    about |= dataset.about
    about["budget"] = budget = budget or about["budget"]
    pretrained = load_pretrained(about["language"], recipe, prior)
    if pretrained and pretrained.stamp != about.get("pretrained"):  # the model's tagger did not start from it
        pretrained = None
    axes = pretrained.axes if pretrained else None
    lexicon = extend_lexicon(
        stored_lexicon(model), plain, reader.read(inside), prior, axes, (budget or 1 << 30) // 2000
    )
    recipe = replace(recipe, size=budget or room_for(model, recipe, schema, lexicon))
    bank, nothing = BankWords(lexicon, corpus.bank), np.zeros(0, np.int64)
    lexicon = bank.marked_lexicon()
    profiles = learn_profiles(corpus, nothing, reader, bank, profile_room(recipe.size, len(schema.commands)))
    templates = Templates(schema, reader.language, reader.folds, recipe.size)
    needs = learn_needs(schema.commands, corpus.plain)
    decision = Decision(
        templates, needs, profiles, stored_verifier(model), blank_scope(schema, corpus, recipe, pretrained)
    )
    parts = Parts(reader, lexicon, stored_network(model), decision, stored_search(model, recipe), about)

    fitted = [index for index in range(len(schema.nodes)) if index not in kept]
    recipe = replace(recipe, sparse_share=2 * recipe.sparse_share)  # frozen states know less of new slots
    heads = Heads(parts, recipe, corpus, nothing, corpus.targets(nothing), None, fitted, seed, kept)
    if pretrained and decision.scope:
        decision.scope = fit_scope(decision.scope, corpus, pretrained, heads.training_set)
    packs = kept | heads.packs(mix, about.get("slot_bonus", 0.0))
    content = sections.write_model(replace(parts, packs=[packs[index] for index in range(len(schema.nodes))]))
    if budget and len(content) > budget:
        needed = -(-len(content) // 1024) + 8
        raise DataError(
            f"the update does not fit in {budget:,} bytes; give --budget {needed}K or more, or train anew", path
        )
    return content
