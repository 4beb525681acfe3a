"""Which of the data's sentences go into the template graph, and what each of its gaps accepts."""

from dataclasses import replace

from pyrnnlu._core import lib
from pyrnnlu.data.dataset import Command, Gap, SlotType
from pyrnnlu.home.timers import LengthGap, with_whole_lengths
from pyrnnlu.languages import Language
from pyrnnlu.train.decide.graph import Graph, parts_of
from pyrnnlu.train.decide.joints import Joints
from pyrnnlu.train.schema import Schema

BYTES_A_CHARACTER = 2.2  # of an example, in the graph
EXAMPLE_SHARE = 0.04  # of a model's size; the examples of a larger corpus are left to the network


class Templates:
    """`gaps` has a command for each kind of gap, whose one slot is that gap; `matching` has its flags."""

    def __init__(self, schema: Schema, language: Language, folds: bytes, size: int) -> None:
        self._commands, self._numbers = schema.commands, dict[str, int]()
        self.gaps: list[Command] = []
        self.matching: list[int] = []
        characters = sum(len(example.text) for command in schema.commands for example in command.examples)
        all_fit = characters * BYTES_A_CHARACTER <= size * EXAMPLE_SHARE
        parts = [
            (index, part)
            for index, command in enumerate(schema.commands)
            for part in parts_of(command, all_fit or (command.declared and index > 0))
        ]
        parts += with_whole_lengths(schema.commands, parts, language)
        self._joints = Joints(parts, folds)
        self.graph = Graph(parts, self._number, folds)

    def _number(self, index: int, gap: Gap) -> int:
        command = self._commands[index]
        slot = command.slots[gap.slot]
        if isinstance(gap, LengthGap):
            slot = SlotType("duration")
        slot = SlotType(entity=slot.entity) if gap.listed or not slot.kind else replace(slot, entity=None)
        requires = {gap.slot: command.requires.get(gap.slot, {})} if slot.entity else {}
        matching = self._joints.flags(index, gap.slot) | lib.RNNLU_GAP_SECOND_BEST * isinstance(gap, LengthGap)
        matching |= lib.RNNLU_GAP_NAME * bool(slot.like)
        if command.like_hassil:
            matching |= lib.RNNLU_GAP_WILDCARD * (slot.kind == "text") | lib.RNNLU_GAP_PREFERRED * (
                slot.entity == "name"
            )
        number = self._numbers.setdefault(repr((gap.slot, slot, requires, matching)), len(self.gaps))
        if number == len(self.gaps):
            self.gaps.append(Command("", slots={gap.slot: slot}, requires=requires))
            self.matching.append(matching)
        return number
