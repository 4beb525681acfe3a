"""The template graph answers as hassil does. tools/accuracy/home_parity.py compares more languages and sentences."""

import unicodedata

import pytest

from pyrnnlu import Engine
from pyrnnlu.data import load
from pyrnnlu.errors import DataError
from pyrnnlu.home import add_home_data
from tools.accuracy.home_parity import compare

JOINED = """
language: de
skip_words: [gefälligst]
lists:
  n: {range: {from: 1, to: 100}}
  label: {wildcard: true}
  kind: {values: [{in: rollo, out: shade}]}
intents:
  Heat: {data: [{sentences: ["{area}[s][ ]temperatur auf {n}[ ]grad", "temperatur auf {n} grad"]}]}
  Open: {data: [{sentences: ["öffne {area}[ ]({kind}|{name})"]}]}
  Stop: {data: [{sentences: ["stoppe den {label}[ ]wecker"]}]}
  Spaced: {data: [{sentences: ["lüfte {area} jetzt"]}]}
"""
HOME = {
    "areas": [{"name": name} for name in ("Büro", "Bar", "Bär", "Bad", "Badstraße", "Raum 2")],
    "entities": [{"name": "Fenster 3", "domain": "cover"}],
}


@pytest.mark.parametrize("language", ["en", "nl"])
def test_drawn_sentences_get_hassils_answer_and_reply(built_in, language):
    counts = compare(Engine(built_in(language)), language, 60, seed=1)
    assert counts["best"] + counts["trimmed"] >= 55 and not counts["wrong"] + counts["none"] + counts["reply"]


def test_slots_inside_words(untrained):
    add_home_data(engine := Engine(untrained(JOINED)), HOME)
    cases = {
        "Bürotemperatur auf 20 Grad": {"area": ("Büro", "Büro"), "n": (20, "20")},
        "gefälligst Buerostemperatur auf zwanziggrad": {"area": ("Büro", "Buero"), "n": (20, "zwanzig")},
        "öffne Bärrollo": {"area": ("Bär", "Bär"), "kind": ("shade", "rollo")},
        "öffne Barrollo": {"area": ("Bar", "Bar"), "kind": ("shade", "rollo")},
        "öffne Badstraßefenster drei": {"area": ("Badstraße", "Badstraße"), "name": ("Fenster 3", "fenster drei")},
        "öffne Raum 2 Rollo": {"area": ("Raum 2", "Raum 2"), "kind": ("shade", "Rollo")},
        "stoppe den Frühstückswecker": {"label": ("Frühstücks", "Frühstücks")},
        "Kellertemperatur auf 20 Grad": {},
        "lüfte Badjetzt": {},
    }
    for text, slots in cases.items():
        assert {slot.name: (slot.value, slot.text) for slot in engine.parse(text).slots} == slots, text
    assert engine.parse(unicodedata.normalize("NFD", "öffne Bärrollo")).values["area"] == "Bär"


def test_a_script_without_spaces(untrained):
    source = "language: zh\nlists: {n: {range: {from: 0, to: 100}}}\n"
    source += "intents: {Dim: {data: [{sentences: ['把{area}调到{n}']}]}}"
    add_home_data(engine := Engine(untrained(source)), {"areas": [{"name": "客厅"}]})
    assert (
        engine.parse("把客厅调到三十五").values == engine.parse("把 客厅 调到35。").values == {"area": "客厅", "n": 35}
    )


@pytest.mark.parametrize(
    ("length", "values"),
    [
        ("an hour and a quarter", {"hours": 1, "minutes": 15}),
        ("three quarters of an hour", {"minutes": 45}),
        ("a minute and five seconds", {"minutes": 1, "seconds": 5}),
        ("2.5 minutes", {"minutes": 2, "seconds": 30}),
        ("90 minutes", {"minutes": 90}),
        ("150 minutes", {"minutes": 150}),
        ("1 hour and 75 minutes", {"hours": 1, "minutes": 75}),
        ("a few minutes", {}),
    ],
)
def test_a_timers_length_is_one_duration(built_in, length, values):
    assert Engine(built_in("en")).parse(f"start a timer for {length}").values == values


def test_a_devices_name_beats_a_word_of_a_template(built_in):
    add_home_data(engine := Engine(built_in("en")), {"entities": [{"name": "Fan", "domain": "switch"}]})
    assert engine.parse("turn on the fan", area="Snug").values == {"name": "Fan"}


def test_a_final_wildcard_keeps_its_polite_words(built_in):
    assert Engine(built_in("en")).parse("please announce can you come").values == {"message": "can you come"}


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        ("announce we leave right now thanks a lot", "message", "we leave right now"),
        ("is anyone at the marina right now", "state", "marina"),
    ],
)
def test_a_message_keeps_its_last_words_and_a_zone_does_not(built_in, text, slot, value):
    assert Engine(built_in("en")).parse(text, threshold=0.01).values[slot] == value


def test_an_old_rule_gets_advice(tmp_path):
    (path := tmp_path / "a.yaml").write_text("intents: {Mist: {data: [{sentences: ['mist <area>']}]}}")
    with pytest.raises(DataError, match=r"a.yaml:1: unknown rule 'area'.*write \{area\}"):
        load([path])
