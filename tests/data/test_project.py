import json
import re
from pathlib import Path

import pytest

import pyrnnlu.data
from pyrnnlu.data import load
from pyrnnlu.data.dataset import Entity, EntityValue, SlotType
from pyrnnlu.errors import DataError

ROOT = Path(__file__).parents[2]


def test_the_starter_covers_the_first_sentences_of_the_manual(draws):
    dataset = load([Path(pyrnnlu.data.__file__).with_name("starter.yaml")])
    commands = {command.name: command for command in dataset.commands}
    assert "show me the {message} email from {sender}" in draws(commands["open_message"])
    assert "turn on the {room} lights" in draws(commands["lights_on"])
    assert commands["open_message"].slots == {"message": SlotType("ordinal"), "sender": SlotType(entity="person")}
    assert dataset.warnings == []


def test_the_example_has_every_command_that_its_cases_expect():
    dataset = load([ROOT / "examples/assistant.yaml"])
    cases = map(json.loads, (ROOT / "tests/cases/assistant.jsonl").read_text(encoding="utf-8").splitlines())
    expected = {each["command"] for case in cases for each in case["expect"]}
    assert expected <= {command.name for command in dataset.commands}
    assert all(command.declared for command in dataset.commands) and dataset.warnings == []


def test_the_files_in_the_manual_load(write):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/project-file.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(blocks) > 2
    for block in blocks:
        assert load([write("a.yaml", block)]).warnings == []


def test_each_set_of_constants_is_a_command(read):
    dataset = read(
        "a.yaml",
        """
        commands:
          a/b/c/lamp:
            set: {domain: light}
            templates:
              - {text: lamp on, set: {power: true}}
              - {text: lamp one, set: {power: 1}}
              - {text: light up, set: {power: true}}
            examples:
              - {text: on, set: {power: true}}
              - {text: no, set: {domain: off, at: 06:30, code: 007, level: -1.5, word: "true"}}
        """,
    )
    assert [(json.dumps(c.constants), len(c.templates), [e.text for e in c.examples]) for c in dataset.commands] == [
        ('{"domain": "light", "power": true}', 2, ["on"]),
        ('{"domain": "light", "power": 1}', 1, []),
        ('{"domain": "off", "at": "06:30", "code": "007", "level": -1.5, "word": "true"}', 0, ["no"]),
    ]
    assert {(command.name, command.categories) for command in dataset.commands} == {("lamp", ("a/b/c",))}


def test_entities_and_requirements(read):
    dataset = read(
        "a.yaml",
        """
        language: no
        entities:
          guest:
          speed: [off, {value: 100, synonyms: [max]}, {value: true, synonyms: [yes]}]
          device: {open: yes, values: [{value: Fan, attributes: {kind: fan}}]}
        commands:
          spin:
            slots: {name: device}
            requires: {name: {kind: [fan, fans]}}
            examples: ["spin the [blower](name:Fan)"]
        """,
    )
    assert dataset.language == "no"
    assert dataset.entities == {
        "guest": Entity(),
        "speed": Entity([EntityValue("off", ["off"]), EntityValue(100, ["100", "max"]), EntityValue(True, ["yes"])]),
        "device": Entity([EntityValue("Fan", ["Fan", "blower"], {"kind": "fan"})], open=True),
    }
    assert dataset.commands[0].requires == {"name": {"kind": ("fan", "fans")}}
    assert dataset.warnings == ["a.yaml:9: no value of 'device' fits: unknown kind 'fans'; did you mean 'fan'?"]


def test_inline_ranges_declare_or_bound_a_slot(read, draws):
    (command,) = read(
        "a.yaml",
        """
        entities: {speed: [max]}
        commands:
          set:
            slots: {level: percent, speed: speed}
            templates:
              - dim {0..100:level}
              - cool {-20..5:degrees}
              - heat {15..30:degrees}
              - fan ({speed}|level {1..3:speed})
        """,
    ).commands
    assert command.slots == {
        "level": SlotType("percent", bounds=(0, 100)),
        "degrees": SlotType("number", bounds=(-20, 30)),
        "speed": SlotType("number", "speed", bounds=(1, 3)),
    }
    assert {"fan {speed*}", "fan level {speed}", "dim {level}"} <= set(draws(command))


def test_files_see_each_other_in_any_order(write, draws, rows):
    files = [
        write("c.jsonl", '{"text": "x hall", "command": "go", "slots": [{"name": "to", "start": 2, "end": 6}]}'),
        write("a.yaml", "commands: {a/go: {shared: true, slots: {to: room}, templates: ['<go> {to}']}}"),
        write("b.yaml", "entities: {room: [hall]}\nrules: {go: walk}\ncommands: {b/go: {shared: true}}"),
    ]
    for order in (files, files[::-1]):
        dataset = load(order)
        (command,) = dataset.commands
        assert (sorted(command.categories), command.slots) == (["a", "b"], {"to": SlotType(entity="room")})
        assert (set(draws(command)), rows(dataset)) == ({"walk {to}"}, [("go", "x hall", [("to", "hall")])])
    write("c.jsonl", '{"text": "x hall", "command": "go", "slots": [{"name": "too", "start": 2, "end": 6}]}')
    with pytest.raises(DataError, match="c.jsonl:1: .* did you mean 'to'"):
        load(files)


def test_anchors_and_merge_keys(read):
    content = "commands:\n  a: &a {slots: {n: number}, templates: ['a {n}']}\n  b: {<<: *a, templates: ['b {n}']}"
    assert [command.slots for command in read("a.yaml", content).commands] == [{"n": SlotType("number")}] * 2


HEAD = "entities: {room: [hall]}\nrules: {flip: (turn|switch)}\ncommands:\n  home/on:\n    slots: {room: room}\n"


@pytest.mark.parametrize(
    ("tail", "line", "cause"),
    [
        ("    template: [x]", 6, "unknown key 'template'; did you mean 'templates'?"),
        ("    templates:\n    - go {rom}", 7, "unknown slot 'rom'; did you mean 'room'?"),
        ("    templates:\n    - <flop> it", 7, "unknown rule 'flop'; did you mean 'flip'?"),
        ("    examples:\n    - go [x](rooom)", 7, "did you mean 'room'?"),
        ("    examples: [x]\n  b:\n    slots: {n: numbr}\n    examples: [y]", 8, "did you mean 'number'?"),
        ("    examples: [x]\n  b:\n    slots: {n: rooms}\n    examples: [y]", 8, "did you mean 'room'?"),
        ("    examples: [x]\nentites: {}", 7, "did you mean 'entities'?"),
        ("    examples: [x]\n    examples: [y]", 7, "given twice; it is also on line 6"),
        ("    examples: [x]\n  car/on:\n    examples: [y]", 7, "give both 'shared: true'"),
        ("    examples: [x]\n  car//off:\n    examples: [y]", 7, "empty name"),
        ("", 4, "no templates and no examples"),
        ("    templates:\n    - [please] go\n    - x", 7, "in quotes"),
        ("    templates:\n    - {room} on", 7, "in quotes"),
        ("    templates:\n    - {room}", 7, "in quotes"),
        ("    templates:\n    - {text}", 7, "in quotes"),
        ("    templates:\n    - [please]", 7, "in quotes"),
        ("    templates:\n    - {text: go [now], set: {a: 1}}", 7, "in quotes"),
        ("    templates:\n    - go [now", 7, "'[' is never closed"),
        ("    templates:\n    - go (a|b]", 7, "'(' is never closed"),
        ("    templates:\n    - go) now", 7, "')' closes nothing"),
        ("    templates:\n    - go {}", 7, "not a valid template"),
        ("    templates:\n    - ( | )", 7, "no words"),
        ("    templates:\n    - go {0..9}", 7, "needs the name of a slot"),
        ("    templates:\n    - go {9..0:n}", 7, "is empty"),
        ("    templates:\n      go on\n      go off", 6, "expected a list"),
        ("    examples:\n    - go to {room}", 7, "move it to 'templates'"),
        ("    set: {room: x}\n    templates: ['go {room}']", 7, "both a slot"),
        ("    examples: [x]\n    requires: {rom: {a: b}}", 7, "did you mean 'room'?"),
        ("\texamples: [x]", 6, "not tabs"),
        ("    examples:\xa0[x]\n    shared: true", 6, "no-break space"),
        ("    examples: [x\x07]", 6, "U+0007"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(refusal, tail, line, cause):
    message = refusal("a.yaml", HEAD + tail)
    assert message.startswith(f"a.yaml:{line}: ") and cause in message


def chain(pattern, length):
    return "rules:\n  r0: x\n" + "".join(f"  r{n + 1}: {pattern.replace('@', f'<r{n}>')}\n" for n in range(length))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("rules: {a: x <b>, b: y <a>}", "cycle: <a> -> <b> -> <a>"),
        (chain("(@|@)", 60), "more than 100,000 parts"),
        (chain("@ @", 60), "10,000 characters"),
        (chain("(@|y)", 500), "levels deep"),
        ("rules:\n" + "".join(f"  r{n}: <r{n + 1}>\n" for n in range(5000)), "levels deep"),
        ("rules: {a: " + "(" * 5000 + "x" + ")" * 5000 + "}", "levels deep"),
        ("rules: {a: " + "x " * 20_000 + "}", "longer than"),
        ("commands: " + "[" * 100 + "]" * 100, "levels deep"),
        ("commands: " + "[" * 100_000, "nest"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)), "aliases"),
        ("commands: &a [*a]", "no complete anchor"),
        ("commands: !include other.yaml", "tag !include"),
    ],
    ids=lambda text: text[:20],
)
def test_runaway_files_are_refused(refusal, content, cause):
    assert cause in refusal("a.yaml", content)
