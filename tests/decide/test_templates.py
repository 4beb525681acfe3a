"""What the author wrote always works, or training says why not. The models are untrained, so only the graph decides."""

import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import template_model

import pyrnnlu
from pyrnnlu import Engine
from pyrnnlu.cli import main
from pyrnnlu.data import load
from pyrnnlu.train.review import review

# Few words, so that commands often collide. Some are fillers, negations, conjunctions or the halves of others.
WORDS = ["turn", "on", "off", "the", "set", "to", "lamp", "fan", "up", "not", "and", "please", "it", "don't", "café"]
WORDS += ["e-mail", "what's", "door", "mat", "doormat", "5"]
NAMES = ["hall", "attic", "Hall Lamp", "lamp", "Zoë's room", "pump 2", "fan and light", "the loft", "B&B"]
TYPED = {
    "number": {"5": 5, "twenty one": 21, "-3.5": -3.5, "two hundred": 200},
    "percent": {"40%": 40, "ten percent": 10},
    "ordinal": {"third": 3, "last": -1},
    "duration": {"ten minutes": 600, "an hour and a half": 5400},
    "time": {"6:40 pm": {"hour": 18, "minute": 40, "ambiguous": False}},
    "date": {"tomorrow": {"in_days": 1}, "friday": {"weekday": "friday"}},
    "text": {"wibble": "wibble", "quartz zebra crossing": "quartz zebra crossing"},
}


class RandomProject:
    """A template is kept as its text, and as a function that draws (text, slot, value) pieces independently of it."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.values, entities = dict(TYPED), {}
        for entity in "room", "thing":
            value, synonym, other = random.sample(NAMES, 3)
            entities[entity] = [{"value": value, "synonyms": [synonym]}, other]
            self.values[entity] = {value: value, synonym: value, other: other}
        self.rule = self._series({}, 1)
        self.draws, commands = {}, {}
        for name in [f"command_{number}" for number in range(random.randint(2, 6))]:
            slots = {slot: random.choice([*self.values, "room", "thing"]) for slot in "ab"[: random.randint(0, 2)]}
            templates = [self._template(slots) for _ in range(random.randint(1, 3))]
            self.draws[name] = [draw for _, draw in templates]
            used = {slot: kind for slot, kind in slots.items() if any(f"{{{slot}}}" in text for text, _ in templates)}
            commands[name] = {"slots": used, "templates": [text for text, _ in templates]}
        self.file = {"entities": entities, "rules": {"rule": self.rule[0]}, "commands": commands}

    def _word(self):
        word = self.random.choice(WORDS)
        return word, lambda: [(word, None, None)]

    def _slot(self, name, kind):
        return f"{{{name}}}", lambda: [
            (words := self.random.choice(list(self.values[kind])), name, self.values[kind][words])
        ]

    def _joined(self, parts):
        return " ".join(text for text, _ in parts), lambda: [piece for _, draw in parts for piece in draw()]

    def _series(self, unused, depth):
        return self._joined([self._part(unused, depth) for _ in range(self.random.randint(1, 2))])

    def _part(self, unused, depth):
        random, chance = self.random, self.random.random()
        if unused and chance < 0.35:
            return self._slot(*unused.popitem())
        if chance < 0.6 or not depth:
            return self._word()
        if chance < 0.66 and hasattr(self, "rule"):
            return "<rule>", self.rule[1]
        (one, first), (other, second) = self._series(unused, depth - 1), self._series(unused, depth - 1)
        if chance < 0.8:
            return f"[{one}]", lambda: first() * random.randint(0, 1)
        if chance < 0.94:
            return f"({one}|{other})", lambda: random.choice([first, second])()
        return f"({one};{other})", lambda: [piece for draw in random.sample([first, second], 2) for piece in draw()]

    def _template(self, slots):
        unused = dict(slots)
        return self._joined([self._word(), self._series(unused, 2)][:: self.random.choice([1, -1])])


def reviewed(tmp_path, project):
    path = tmp_path / "project.yaml"
    path.write_text(project if isinstance(project, str) else json.dumps(project, ensure_ascii=False), "utf-8")
    dataset = load([path])
    model = template_model.build(dataset)
    return Engine(model), review(dataset, model)


def has_numbers_side_by_side(pieces):
    """As in "5 third", where no reader can tell two values from one."""
    numeric = [any(words in values for values in TYPED.values()) or words[-1].isdigit() for words, _, _ in pieces]
    return any(map(all, pairwise(numeric)))


def test_every_drawn_sentence_gets_its_own_command_and_values_or_training_has_named_it(tmp_path):
    counts = Counter()
    for seed in range(120):
        project = RandomProject(seed)
        engine, found = reviewed(tmp_path, project.file)
        for name, draws in project.draws.items():
            for pieces in (draw() for draw in draws * 15):
                text = " ".join(words for words, _, _ in pieces)
                result = engine.parse(text)
                if (result.command, result.values) == (name, {slot: value for _, slot, value in pieces if slot}):
                    counts["right"] += 1
                elif {name, result.command} in [set(one.commands) for one in found.shared]:
                    counts["shared"] += 1
                else:  # the command's own templates read it in two ways
                    assert result.command == name or has_numbers_side_by_side(pieces), (seed, text)
                    assert name in [one.command for one in found.misread], (seed, text)
                    counts["ambiguous"] += 1
    assert counts["shared"] and counts["ambiguous"] < counts["right"] / 200


FAULTY = """
entities:
  room: [hall, attic, cellar]
  scene: [dusk, party, cellar]
  gadget: {}
commands:
  light: {slots: {room: room}, templates: ["(show|light) [the] {room}"]}
  scene: {slots: {scene: scene}, templates: ["(show|start) {scene}"]}
  level: {templates: ["level {0..10:to}"]}
  boost: {templates: ["level {10..20:to}"]}
  sum: {templates: ["add {1..9:left}{1..9:right}", "add {1..9:left}"]}
  chant: {templates: [chant, "WORDY"]}
  reset: {slots: {gadget: gadget}, templates: ["reset {gadget}"], confirm: true}
  fan:
    templates:
      - {text: "(start|toggle) the fan", set: {power: true}}
      - {text: "(stop|toggle) the fan", set: {power: false}}
  do_nothing: {examples: [light attic]}
tests:
  - {text: start party, command: scene}
  - {text: light the hall, command: light, values: {room: attic}}
  - {text: nice weather, command: do_nothing}
""".replace("WORDY", "la " * 300)


def test_the_review_names_each_kind_of_fault_and_nothing_else(tmp_path):
    _, found = reviewed(tmp_path, FAULTY)
    assert {frozenset(one.commands) for one in found.shared} == {
        frozenset(pair.split())
        for pair in ("light scene", "level boost", "fan(power=True) fan(power=False)", "do_nothing light")
    }
    assert [(one.command, one.always) for one in found.misread] == [("sum", False), ("chant", True)]
    lines = list(found.lines())
    assert any('"show cellar" gives' in line for line in lines) and "Failed tests, 1 of 3:" in lines
    assert lines[-1].endswith('project.yaml:21: "light the hall" gives light(room="hall"), not light(room="attic")')


def test_a_sound_project_has_nothing_to_review(tmp_path):
    _, found = reviewed(tmp_path, (Path(pyrnnlu.__file__).parent / "data/starter.yaml").read_text("utf-8"))
    assert not found.shared and not found.misread


def test_a_template_of_countless_sentences_is_sampled(tmp_path, monkeypatch):
    monkeypatch.setattr("pyrnnlu.train.review.MOST_SENTENCES", 200)
    template = " ".join(["(a|b|c|d)"] * 30)
    _, found = reviewed(tmp_path, {"commands": {"one": {"templates": [template]}, "two": {"templates": [template]}}})
    assert [set(one.commands) for one in found.shared] == [{"one", "two"}]


def test_train_ends_with_the_review(tmp_path, monkeypatch, capsys):
    (path := tmp_path / "project.yaml").write_text(FAULTY)
    monkeypatch.setattr("pyrnnlu.cli.train.trained_model", lambda _: (data := load([path]), template_model.build(data)))
    assert main(["train", str(path), "-o", str(tmp_path / "model.rnnlu")]) == 0
    assert capsys.readouterr().err.splitlines()[1] == "Commands that share sentences:"


def test_a_model_keeps_its_templates_as_text_that_reads_the_same(tmp_path):
    for seed in range(10):
        project = RandomProject(seed)
        engine, _ = reviewed(tmp_path, project.file)
        commands = zip(project.file["commands"].items(), engine.model.about["templates"][1:], strict=True)
        stored = {name: command | {"templates": texts} for (name, command), texts in commands}
        again, _ = reviewed(tmp_path, project.file | {"rules": {}, "commands": stored})
        texts = [" ".join(words for words, _, _ in draw()) for draws in project.draws.values() for draw in draws * 5]
        assert [one.formal for one in again.parse_many(texts)] == [one.formal for one in engine.parse_many(texts)]


def test_a_templates_own_word_ends_a_value_and_free_words_do_not(tmp_path):
    slots = {"length": "duration", "name": "text"}
    templates = ["begin a {length} rest", "rest {length} for {name}", "boil {length} {name}"]
    engine, _ = reviewed(tmp_path, {"commands": {"rest": {"slots": slots, "templates": templates}}})
    assert engine.parse("begin a 2 hours and 15 rest").values == {"length": 8100}
    assert engine.parse("rest 2 hours and 15 for dough").values == {"length": 8100, "name": "dough"}
    assert engine.parse("boil 2 hours and 15 eggs").values.get("length") is None
