"""Taggers that are pretrained on the request bank, and the scope classifier that rests on them."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pyrnnlu import Engine
from pyrnnlu.cli import main
from pyrnnlu.format.decision import EVIDENCE
from pyrnnlu.languages.requests import groups_of
from pyrnnlu.model import Model
from pyrnnlu.train.budget import LADDER
from pyrnnlu.train.prior import load_prior
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Row, evidence_of, verify
from pyrnnlu.train.tagger import pretraining
from pyrnnlu.train.tagger.pretraining import load_pretrained
from tools import pretrain

PROJECT = Path(__file__).parents[2] / "examples/assistant.yaml"
ASKED = ["could we have the kitchen lights on", "count down ten minutes for me", "is there fresh mail", "phone Ada up"]
OTHER = ["order me a taxi", "how do you spell rhubarb", "what is my bank balance", "book a table for two"]


@pytest.fixture(scope="module")
def prior():
    return load_prior(None, "en")


def scope_of(path, texts):
    return evidence_of(verify(Model.whole(path), [Row(text, 0) for text in texts], []))[:, EVIDENCE.index("in_scope")]


@pytest.mark.parametrize("widths", [widths for _, widths in LADDER[:-1]])
def test_each_usual_shape_has_a_tagger_that_knows_the_bank_as_it_is(prior, widths):
    """After a change to the bank's requests, delete the taggers and run tools.pretrain."""
    assert load_pretrained("en", Recipe(*widths), prior).groups == [group.name for group in groups_of("en")]


@pytest.mark.parametrize(
    ("language", "change"),
    [
        ("de", {}),
        ("en", {"pretrained": False}),
        ("en", {"cell": "elman"}),
        ("en", {"spelling_rows": 48, "chosen": ("spelling_rows",)}),
    ],
)
def test_a_tagger_is_not_used_where_it_does_not_fit(prior, language, change):
    assert load_pretrained("en", Recipe(), prior) and not load_pretrained(language, Recipe(**change), prior)


def test_a_new_tagger_is_stored_closely_and_only_for_its_prior(prior, tmp_path, monkeypatch):
    monkeypatch.setattr(pretrain, "groups_of", lambda language: groups_of(language)[:6])
    monkeypatch.setattr(pretraining, "path_of", lambda *_: tmp_path / "tagger.npz")
    recipe = pretrain.recipe_for((16, 16, 16, 16), is_compact=True)
    made = pretrain.pretrain("en", prior, recipe, steps=5)
    (tmp_path / "tagger.npz").write_bytes(made.as_bytes())
    stored = load_pretrained("en", recipe, prior)
    for name, layer in made.layers.items():
        assert np.abs(stored.layers[name]["weights"] - layer["weights"]).max() < np.abs(layer["weights"]).max() / 200
    (tmp_path / "tagger.npz").write_bytes(replace(made, prior="another").as_bytes())
    assert not load_pretrained("en", recipe, prior)


def test_the_scope_tells_commands_from_other_requests_and_an_update_keeps_it(assistant, tmp_path):
    updated = shutil.copy(assistant, tmp_path / "model.rnnlu")
    assert main(["train", str(PROJECT), "--update", str(updated), "--category", "email/folders"]) == 0
    for path in assistant, updated:
        assert Model.whole(path).about["pretrained"]
        assert scope_of(path, ASKED).mean() > 0 > scope_of(path, OTHER).mean()


def test_a_command_inside_a_message_is_never_run(assistant):
    orders = ["unlock the front door", "switch off the kitchen lights", "call Peter", "delete the first email"]
    results = Engine(assistant).parse_many([f"tell {name} to {order}" for name in ("Ada", "Zork") for order in orders])
    assert {result.command for result in results} <= {"send_message", "do_nothing"}
    assert sum(result.command == "send_message" for result in results) >= 4


def test_a_sentence_that_says_neither_way_is_not_acted_on(engine):
    assert [engine.parse(text).command for text in ("switch the kitchen lights", "turn the hall lamps")] == [
        "do_nothing"
    ] * 2
