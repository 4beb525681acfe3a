import json
import re
from dataclasses import replace

import pytest

from pyrnnlu import Engine, Error
from pyrnnlu.cli import main
from pyrnnlu.data import load
from pyrnnlu.model import Model
from pyrnnlu.train.pipeline import Training
from pyrnnlu.train.preparation import prepare
from pyrnnlu.train.translator.grouping import with_categories


@pytest.fixture(scope="module")
def model(train, corpus):
    return train(corpus())


def test_it_learns_commands_and_slots(model, exact):
    assert exact(Engine(model)) >= 0.97


def test_a_seed_fixes_the_model(model, train, corpus):
    assert train(corpus()) == model


def test_every_level_has_a_pack_that_loads_on_its_way(model, tmp_path):
    (tmp_path / "model").write_bytes(model)
    engine = Engine(tmp_path / "model")
    assert engine.parse("how do i cook soup").category == "food/cooking"
    assert engine.loaded_categories == ["food", "food/cooking"]


def test_a_corpus_refuses_negation_and_chatter_that_it_never_showed(model):
    texts = ["do not order some soup", "please don't book a room in lima", "my back is killing me"]
    assert [result.command for result in Engine(model).parse_many(texts)] == ["do_nothing"] * 3


def test_a_corpus_runs_no_half_of_a_sentence(train, corpus, tmp_path):
    rows = [json.loads(line) for line in corpus().read_text().splitlines()]
    rows += 10 * [{"text": "hoe the border and pull the weeds", "command": "weed", "category": "garden"}]
    (tmp_path / "joined.jsonl").write_text("\n".join(map(json.dumps, rows)))
    engine = Engine(train(tmp_path / "joined.jsonl"))
    assert engine.parse("pull the weeds and hoe the border").command == "weed"
    for text in "pull the weeds and repaint my fence", "repaint my fence and pull the weeds":
        assert engine.parse(text, no_reject=True).command == "weed" and engine.parse(text).command == "do_nothing"


def test_stored_products_change_no_answer(model, train, corpus, tiny):
    plain, texts = (
        train(corpus(), replace(tiny, common_words=0)),
        ["fly from lima to zanzibar", "sow the 2 leeks", "is"],
    )
    counts = [Model(one).shared.root.tagger.common_hashes.count for one in (model, plain)]
    assert counts[0] > 40 and counts[1] == 0
    assert Engine(model).parse_many(texts) == Engine(plain).parse_many(texts)


def test_a_single_step_with_an_elman_cell(train, corpus, tiny, exact):
    model = train(corpus(), replace(tiny, single_step=True, cell="elman"))
    assert Model(model).pack_sizes == []
    assert exact(Engine(model)) >= 0.95


def test_a_command_in_two_categories_has_the_confidence_of_both(train, corpus, tmp_path):
    rows = [json.loads(line) for line in corpus().read_text().splitlines()]
    rows += [row | {"category": "travel"} for row in rows if row["command"] == "forecast"]
    (tmp_path / "shared.jsonl").write_text("\n".join(map(json.dumps, rows)))
    model = train(tmp_path / "shared.jsonl")
    result = Engine(model).parse("will it rain in lima")
    assert str(result) == 'forecast(city="lima")' and result.confidence > 0.7


def test_too_small_a_budget_names_one_that_fits(corpus, train, exact):
    with pytest.raises(Error, match=r"it would with --budget \d+K") as refusal:
        train(corpus(), budget=8000)
    least = int(str(refusal.value).split()[-1][:-1]) * 1024
    model = train(corpus(), budget=least)
    assert len(model) <= least and exact(Engine(model)) > 0.8


def test_many_commands_without_categories_are_grouped_by_wording(tmp_path):
    topics = ["bank account money", "flight airport ticket", "recipe oven dinner", "song album volume"]
    rows = [{"text": f"{topic} {index}", "command": f"{topic[:4]}{index}"} for index in range(10) for topic in topics]
    (tmp_path / "flat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    groups = {(c.name[:4], c.categories) for c in with_categories(load([tmp_path / "flat.jsonl"])).commands}
    assert len(groups) == len({categories for _, categories in groups}) == 4


@pytest.mark.parametrize(("slots", "groups"), [(5, 1), (13, 2)])
def test_few_commands_are_grouped_by_their_slots_if_those_are_many(tmp_path, slots, groups):
    def row(family, command):
        spans = [{"name": f"{family}{at}", "start": 2 * at, "end": 2 * at + 1} for at in range(slots - command)]
        return {"text": "x " * slots + family, "command": f"{family}{command}", "slots": spans}

    rows = [row(family, command) for family in "ab" for command in range(3)] + [{"text": "hi", "command": "a_greet"}]
    (tmp_path / "flat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = {(c.name[0], c.categories) for c in with_categories(load([tmp_path / "flat.jsonl"])).commands}
    assert len(found) == 2 and len({categories for _, categories in found}) == groups


def test_a_prior_that_cannot_be_had_stops_training_and_leaves_the_model(corpus, tmp_path, capsys):
    (tmp_path / "model").write_bytes(b"old")
    assert main(["train", str(corpus()), "--prior", str(tmp_path), "-o", str(tmp_path / "model")]) == 1
    assert "--prior none" in capsys.readouterr().err
    assert (tmp_path / "model").read_bytes() == b"old"


def test_a_sentence_past_the_limit_is_named(tmp_path, capsys):
    rows = [{"text": "hello", "command": "greet"}, {"text": "a " * 300, "command": "babble"}]
    (tmp_path / "long.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert main(["train", str(tmp_path / "long.jsonl"), "--prior", "none", "-o", str(tmp_path / "model")]) == 1
    assert "long.jsonl:2: the sentence has more than" in capsys.readouterr().err


@pytest.mark.parametrize("setting", ["cell=lstm", "input_width=20", "colour=red", "top_k=many", "direct=maybe"])
def test_a_wrong_setting_is_wrong_usage(corpus, tmp_path, setting):
    with pytest.raises(SystemExit) as stop:
        main(["train", str(corpus()), "--set", setting, "-o", str(tmp_path / "model")])
    assert stop.value.code == 2


@pytest.mark.parametrize(
    ("language", "template", "text", "value"),
    [
        ("de", "stell einen timer auf {length}", "Stell einen Timer auf anderthalb Stunden!", 5400),
        ("ru", "поставь громкость на {length}", "Поставь ГРОМКОСТЬ на 35%", 35),
    ],
)
def test_a_language_is_only_data(tmp_path, tiny, language, template, text, value):
    kind = "duration" if language == "de" else "percent"
    commands = {"one/set": {"slots": {"length": kind}, "templates": [template]}, "one/stop": {"examples": ["stopp"]}}
    (tmp_path / "a.yaml").write_text(
        json.dumps({"language": language, "commands": commands}, ensure_ascii=False), "utf-8"
    )
    model = Training(load([tmp_path / "a.yaml"]), None, tiny).run()
    assert Engine(model).parse(text).values == {"length": value}


@pytest.mark.parametrize(("kind", "refused"), [("text", False), ("number", True)])
def test_general_questions_are_negatives_unless_a_command_takes_any_subject(tmp_path, kind, refused):
    frame = "who (is|are|were|owns|plays)"
    commands = {
        "ask/about": {"slots": {"it": kind}, "templates": [frame + " {it}"]},
        "ask/stop": {"examples": ["stop"]},
    }
    (tmp_path / "a.yaml").write_text(json.dumps({"commands": commands}))
    negatives = [row.text for row in prepare(load([tmp_path / "a.yaml"]), None, 0).corpus.rows if not row.command]
    question = re.compile(frame + r" (the \w+ of|the most|the best|a good|some|any) ")
    assert any(map(question.match, negatives)) == refused


@pytest.mark.parametrize(("template", "refused"), [("page {page}", True), ("[page] {page}", False)])
def test_a_bare_value_is_a_negative_unless_a_template_has_it(tmp_path, template, refused):
    commands = {"book/turn": {"slots": {"page": "number"}, "templates": [template]}}
    (tmp_path / "a.yaml").write_text(json.dumps({"commands": commands}))
    negatives = [row.text for row in prepare(load([tmp_path / "a.yaml"]), None, 0).corpus.rows if not row.command]
    assert any(map(str.isdigit, negatives)) == refused
