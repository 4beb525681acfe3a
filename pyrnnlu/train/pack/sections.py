"""A model file from its trained parts."""

import json
import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyrnnlu._core import ffi, lib
from pyrnnlu.data.dataset import VALUE_TYPES, Command
from pyrnnlu.format import spoken
from pyrnnlu.format.decision import Profile, Verifier
from pyrnnlu.format.dialogue import write_dialogue
from pyrnnlu.format.phrases import phrases_of
from pyrnnlu.format.writer import SectionWriter, Span, write_file
from pyrnnlu.home.timers import part_of_length
from pyrnnlu.languages.units import UNITS
from pyrnnlu.train.budget import is_compact
from pyrnnlu.train.decide.needs import Needs
from pyrnnlu.train.decide.scope import Scope
from pyrnnlu.train.decide.template_texts import template_texts
from pyrnnlu.train.decide.templates import Templates
from pyrnnlu.train.identity import identity
from pyrnnlu.train.pack import quantize
from pyrnnlu.train.rows import Reader
from pyrnnlu.train.schema import Node, Schema
from pyrnnlu.train.tagger.lexicon import Lexicon
from pyrnnlu.train.translator.maxent import Maxent
from pyrnnlu.train.translator.slot_heads import SlotScores

REFERENCE = "current"  # a constant with this value stands for the last command's object


@dataclass
class Search:
    top_k: int
    skip: float
    sharpness: float = 1.0
    slack: float = 0  # bits

    def stored(self) -> dict[str, int]:
        skip = round(lib.RNNLU_BIT * math.log2(max(self.skip, 2**-100)))
        curve = {"sharpness": round(256 * self.sharpness), "slack": round(lib.RNNLU_BIT * self.slack)}
        return {"skip": skip, "top_k": self.top_k, **curve}


@dataclass
class Network:
    """The quantized tagger: the start of the shared section, and its part of an rnnlu_tagger."""

    content: bytes
    fields: dict[str, Any]


@dataclass
class Decision:
    templates: Templates
    needs: list[Needs]  # for each command, as are the profiles
    profiles: list[Profile]
    verifier: Verifier
    scope: Scope | None = None


@dataclass
class Parts:
    reader: Reader
    lexicon: Lexicon
    network: Network
    decision: Decision
    search: Search
    about: dict[str, Any]
    packs: list[bytes] = field(default_factory=list)  # one for each node


def write_pack(commands: Maxent, slots: SlotScores | None, compact: bool) -> bytes:
    writer = SectionWriter("rnnlu_pack")
    dense = {"weights": commands.dense, "bias": commands.bias}
    root: dict[str, Any] = {
        "dense": quantize.write_layer(writer, dense, quantize.SCORE, not compact),
        "sparse": quantize.write_sparse(writer, commands),
    }
    if slots:
        root |= {
            "slot_dense": quantize.write_layer(writer, slots.dense, quantize.SCORE, not compact) if slots.dense else {},
            "sure_outside": round(slots.sure_outside * lib.RNNLU_BIT),
            "slot_sparse": quantize.write_sparse(writer, slots.sparse),
            "preferences": quantize.write_preferences(writer, slots.preferences),
        }
    return writer.finish(root, 4 if compact else 64)


def blank_pack(node: Node, vector_width: int, state_width: int, own_slot_layer: bool, compact: bool) -> bytes:
    """A pack that knows nothing, of the size that it will have without sparse weights."""

    def blank(inputs: int, outputs: int) -> Maxent:
        return Maxent(np.zeros((inputs, outputs)), np.zeros(outputs), *[np.zeros(0, np.uint32)] * 4)

    tags = len(node.tags)
    dense = {"weights": np.zeros((state_width, tags)), "bias": np.zeros(tags)} if own_slot_layer else None
    slots = SlotScores(dense, blank(0, tags), np.zeros((node.width, tags))) if node.slots else None
    return write_pack(blank(vector_width, node.width + 1), slots, compact)


def parameters_of(writer: SectionWriter, schema: Schema, command: Command, own: Needs) -> list[dict[str, Any]]:
    parameters = []
    for name, slot in command.slots.items():
        plain = lib.RNNLU_TYPE_ENTITY if slot.entity else lib.RNNLU_TYPE_UNDECLARED
        needs = [
            schema.attribute_ids({family: value})[0]
            for family, values in command.requires.get(name, {}).items()
            for value in values
        ]
        low, high = np.clip(slot.bounds or (0, 0), -(2**31) + 1, 2**31 - 1)
        flags = lib.RNNLU_SLOT_REQUIRED * (name in own.required) | lib.RNNLU_SLOT_REPEATS * (name not in own.single)
        parameters.append({
            "slot": schema.slot_ids[name],
            "entity": schema.names.entities.index(slot.entity) if slot.entity else lib.RNNLU_NONE,
            "type": getattr(lib, f"RNNLU_TYPE_{slot.kind.upper()}") if slot.kind in (*VALUE_TYPES, "text") else plain,
            "flags": flags | lib.RNNLU_SLOT_BOUNDED * bool(slot.bounds) | lib.RNNLU_SLOT_WHOLE * slot.whole,
            "scale": slot.scale,
            "low": math.floor(low),
            "high": math.ceil(high),
            "needs": writer.array(np.array(needs, np.uint8)),
            "unit": UNITS[slot.unit] if slot.unit else 0,
            "part": part_of_length(command, name),
            "question": writer.text(command.ask.get(name, "")),
        })  # fmt: skip
    return parameters


def signature_of(writer: SectionWriter, parts: Parts, index: int, name: Span) -> dict[str, Any]:
    schema, needs = parts.reader.schema, parts.decision.needs[index]
    command = schema.commands[index]
    unchecked = bool(command.templates) and not phrases_of(parts.reader.language.code)
    constants = [
        (
            schema.slot_ids[slot],
            lib.RNNLU_CONSTANT_REFERENCE if value == REFERENCE else lib.RNNLU_CONSTANT_PLAIN,
            writer.value(value),
        )
        for slot, value in command.constants.items()
    ]
    if command.area_slot:
        constants.append((schema.slot_ids[command.area_slot], lib.RNNLU_CONSTANT_AREA, {}))
    flags = lib.RNNLU_NEEDS_A_SLOT * needs.any_slot | lib.RNNLU_CONFIRM * command.confirm
    flags |= lib.RNNLU_HAS_OPPOSITE * parts.decision.profiles[index].has_opposite
    return {
        "name": name,
        "category": writer.text(command.categories[0] if command.categories else ""),
        "parameters": writer.structs("rnnlu_parameter", parameters_of(writer, schema, command, needs)),
        "constants": writer.structs("rnnlu_constant", constants),
        "profile": parts.decision.profiles[index].write(writer),
        "flags": lib.RNNLU_HAS_TEMPLATES * bool(command.templates) | lib.RNNLU_ONLY_TEMPLATES * unchecked | flags,
    }


def node_of(writer: SectionWriter, node: Node) -> tuple[Any, ...]:
    children = [*node.commands, *(lib.RNNLU_CHILD_NODE + child for child in node.nodes)]
    return (
        writer.text(node.path),
        writer.array(np.array(children, np.uint16)),
        writer.array(np.array(node.slots, np.uint16)),
    )


def write_scope(writer: SectionWriter, scope: Scope | None) -> dict[str, Any]:
    if not scope:
        return {}
    columns = range(len(scope.commands["bias"]))
    own = ({name: values[..., [column]] for name, values in scope.commands.items()} for column in columns)
    layers = [quantize.write_layer(writer, layer, quantize.SCORE, False) for layer in own]
    return {
        "neighbours": quantize.write_layer(writer, scope.neighbours, quantize.SCORE),
        "own_scores": writer.structs("rnnlu_layer", [layers[column] for column in scope.columns]),
    }


def write_decision(writer: SectionWriter, parts: Parts) -> int:
    templates = parts.decision.templates
    gaps = [one for gap in templates.gaps for one in parameters_of(writer, parts.reader.schema, gap, Needs())]
    gaps = [gap | {"matching": flags} for gap, flags in zip(gaps, templates.matching, strict=True)]
    graph = templates.graph.write(writer) | {"gaps": writer.structs("rnnlu_parameter", gaps)}
    dialogue = write_dialogue(writer, parts.reader.language.code, parts.reader.folds)
    scope = write_scope(writer, parts.decision.scope)
    return parts.decision.verifier.write(writer, graph, parts.reader.phrases, **dialogue, **scope)


def about_of(parts: Parts) -> dict[str, Any]:
    commands = parts.reader.schema.commands
    about = parts.about | {"commands": list(map(identity, commands)), "templates": template_texts(commands)}
    if is_compact(parts.about.get("budget")):
        return {key: value for key, value in about.items() if key not in ("templates", "spoken")}
    return about | {"spoken": spoken.pack(commands, parts.reader.schema.entities)}


def write_model(parts: Parts) -> bytes:
    reader, schema = parts.reader, parts.reader.schema
    writer, names = SectionWriter("rnnlu_shared", parts.network.content), schema.names
    families = list(dict.fromkeys(text.partition("=")[0] for text in names.attributes))
    entities = [(writer.text(name), name in schema.entities and schema.entities[name].open) for name in names.entities]
    attributes = [(writer.text(text), families.index(text.partition("=")[0])) for text in names.attributes]
    meanings = {command.meaning: command.name for command in schema.commands}
    spans = {meaning: writer.text(name) for meaning, name in meanings.items()}
    signatures = [
        signature_of(writer, parts, index, spans[command.meaning]) for index, command in enumerate(schema.commands)
    ]
    root = {
        "tagger": parts.network.fields | quantize.write_lexicon(writer, parts.lexicon),
        "folds": writer.raw(reader.folds, len(reader.folds) // ffi.sizeof("rnnlu_fold")),
        "language": writer.raw(reader.language.section),
        "names": writer.raw(reader.names),
        "slot_names": writer.texts(names.slots),
        "labels": writer.texts(names.labels),
        "entities": writer.structs("rnnlu_entity", entities),
        "attributes": writer.structs("rnnlu_attribute", attributes),
        "signatures": writer.structs("rnnlu_signature", signatures),
        "nodes": writer.structs("rnnlu_node", [node_of(writer, node) for node in schema.nodes]),
        "search": parts.search.stored(),
        "decision": write_decision(writer, parts),
        "about": writer.text(json.dumps(about_of(parts), separators=(",", ":"))),
    }
    return write_file([writer.finish(root), *parts.packs])
