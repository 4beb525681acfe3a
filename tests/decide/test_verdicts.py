"""The decision to act, with fixed weights: the template graph, the rules, and the keys that explain a refusal."""

import json
from dataclasses import replace

import pytest
import tiny_model

from pyrnnlu import DataError, Engine, Reason
from pyrnnlu._core import lib
from pyrnnlu.cli import main


@pytest.fixture(scope="module")
def tiny():
    return Engine(tiny_model.build())


def with_templates(**templates):
    return Engine(tiny_model.build(templates=templates))


@pytest.mark.parametrize(
    ("text", "formal"),
    [
        ("fire up my old kettle", 'switch_on(name="Kettle")'),
        ("Um, start pump two, please.", 'switch_on(name="Pump 2")'),
        ("get mum on the line", 'call(contact="Mother")'),
        ("rouse me at 18:40", 'wake(at={"hour": 18, "minute": 40, "ambiguous": false})'),
    ],
)
def test_a_template_is_certain_though_the_network_knows_none_of_its_words(tiny, text, formal):
    for options in {}, {"threshold": 1}, {"no_reject": True}:
        result = tiny.parse(text, **options)
        assert (result.formal, result.confidence, result.reason, result.missing) == (formal, 1, None, [])


def test_a_template_outranks_the_network_and_the_rules():
    engine = with_templates(stop=["call it a day", "do not go on"])
    assert [engine.parse(text).command for text in ("call it a day", "do not go on")] == ["stop", "stop"]


def test_a_listed_name_is_one_unit():
    engine = with_templates(switch_on=["turn on {name}"], stop=["turn on off peak heater", "turn [on] off {name}"])
    engine.add_values("device", ["Off Duty Lamp", "Duty Lamp"])
    assert str(engine.parse("turn on off duty lamp")) == 'switch_on(name="Off Duty Lamp")'


def test_digits_in_a_template_match_only_whole():
    engine = with_templates(stop=["program 25 [5]"])
    assert [engine.parse(f"program {text}").command for text in ("25", "2.5", "255")] == ["stop", *["do_nothing"] * 2]


def test_a_template_of_a_command_that_is_not_allowed_is_refused(tiny):
    assert tiny.parse("start kettle", allow=["people"]).command == "do_nothing"


@pytest.mark.parametrize("body", ["thank you", "do not turn on the kettle", "salt and stop", "never mind"])
def test_free_text_keeps_its_words(tiny, body):
    result = tiny.parse(f"announce {body}")
    assert (result.values, result.then) == ({"body": body}, [])


@pytest.mark.parametrize(
    "body",
    [
        "all is okay",
        "leave right now",
        "just a minute",
        "hello everyone",
        "please sit down",
        "can you hear us",
        "come on",
    ],
)
def test_free_text_keeps_the_fillers_at_its_edges(tiny, body):
    assert tiny.parse(f"announce {body}", threshold=0.01).values == {"body": body}


@pytest.mark.parametrize("text", ["um lunch", "lunch please", "lunch thanks a lot", "lunch, okay", ", you know, lunch"])
def test_free_text_leaves_out_asides(tiny, text):
    assert tiny.parse(f"okay announce {text}", threshold=0.01).values == {"body": "lunch"}


def test_a_template_with_free_words_is_still_verified(tiny):
    assert 0.5 < tiny.parse("get Thandiwe on the phone").confidence < 1
    assert tiny.parse("get Thandiwe on the phone", threshold=1).suggestion.values == {"contact": "Thandiwe"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("do not turn on the kettle", Reason("negated", "not")),
        ("don't turn on the kettle", Reason("negated", "don't")),
        ("turn on the kettle, actually no", Reason("retracted", "actually no")),
        ("announce dinner is ready, never mind", Reason("retracted", "never mind")),
    ],
)
def test_a_negated_or_retracted_request_gets_no_suggestion_at_any_threshold(tiny, text, reason):
    for threshold in None, 0:
        result = tiny.parse(text, threshold=threshold)
        assert (result.command, result.reason, result.suggestion, result.then) == ("do_nothing", reason, None, [])


def test_another_act_is_named_with_its_value(tiny):
    assert tiny.parse("did stop").reason == Reason("other_act", "did")
    assert tiny.parse("stop it by 2").reason == Reason("other_act", "by 2")


def test_a_missing_slot_is_named_on_the_refusal_and_its_suggestion(tiny):
    result = tiny.parse("turn on")
    assert (result.command, result.slots, result.reason.code) == ("do_nothing", [], "missing_slot")
    assert (result.suggestion.command, result.suggestion.missing, result.missing) == ("switch_on", ["name"], ["name"])


def test_an_unresolved_slot_is_missing(tiny):
    result = tiny.parse("turn on the gizmo")
    assert (result.values, result.missing, result.reason) == ({"name": None}, ["name"], None)


def test_a_doubtful_name_is_only_suggested(tiny):
    result = tiny.parse("turn on the mettle")
    assert (result.reason, result.suggestion.values) == (Reason("doubtful_name", "mettle"), {"name": "Kettle"})
    assert tiny.parse("turn on the mettle", no_reject=True).values == {"name": None}


def test_half_a_compound_is_refused_at_any_threshold(tiny):
    result = tiny.parse("stop and paint fences", threshold=0)
    assert (result.command, result.reason) == ("do_nothing", Reason("compound", "paint fences"))


def test_the_threshold_is_the_least_confidence_that_is_acted_on(tiny):
    usual = tiny.parse("turn on the kettle")
    assert tiny.parse(usual.text, threshold=usual.confidence) == usual
    refused = tiny.parse(usual.text, threshold=usual.confidence + 0.0001)
    assert (refused.command, refused.reason.code, refused.suggestion) == ("do_nothing", "unsure", usual)
    assert refused.confidence == pytest.approx(1 - usual.confidence)
    with pytest.raises(DataError, match="from 0 to 1"):
        tiny.parse(usual.text, threshold=50)


def test_the_command_line_takes_a_threshold(tmp_path, capfd):
    (tmp_path / "model").write_bytes(tiny_model.build())
    assert main(["parse", "-m", str(tmp_path / "model"), "--json", "--threshold", "0.99", "turn on the kettle"]) == 0
    answer = json.loads(capfd.readouterr().out)
    assert (answer["command"], answer["suggestion"]["formal"]) == ("do_nothing", 'switch_on(name="Kettle")')


def test_unrelated_talk_gets_no_suggestion(tiny):
    result = tiny.parse("lovely weather lately")
    assert (result.reason.code, result.suggestion) == ("unrelated", None)


def test_clauses_that_ask_opposite_things_are_not_one_command(tiny):
    assert tiny.parse("turn on the kettle and the porch lamp").values == {"name": ["Kettle", "Porch Lamp"]}
    for joint in " and", ",", " but", "":
        for first, second in ("on", "off"), ("off", "on"):
            result = tiny.parse(f"turn the kettle {first}{joint} the porch lamp {second}", threshold=0)
            assert result.then or result.reason.code == "compound"


def test_a_list_of_names_is_refused_wherever_its_unknown_one_stands(tiny):
    for text in "turn on the gizmo and the kettle", "turn on the kettle and the gizmo":
        assert tiny.parse(text).reason.code == "compound"


@pytest.mark.parametrize("text", ["get Thandiwe, soon on the line", "get Thandiwe cancel on the line"])
def test_an_open_name_does_not_swallow_a_comma_or_an_undoing(tiny, text):
    assert tiny.parse(text).confidence < tiny.parse("get Thandiwe Dlamini on the line").confidence


def test_a_number_that_may_be_an_hour_is_no_level(tiny):
    assert tiny.parse("dim the porch lamp at nine").command == "do_nothing"
    for text in "dim the porch lamp to nine", "dim the porch lamp at nine percent", "dim the porch lamp at forty":
        assert tiny.parse(text).values["level"]


def test_an_hour_outside_the_slots_is_not_dropped(monkeypatch):
    monkeypatch.setattr(tiny_model, "FOREIGN_ACTS", [lib.RNNLU_ACT_TIMED])
    engine = Engine(tiny_model.build())
    assert [engine.parse(f"stop at {number}").command for number in (9, 40)] == ["do_nothing", "stop"]


def test_a_part_of_the_day_is_not_dropped(monkeypatch):
    monkeypatch.setattr(tiny_model, "FOREIGN_ACTS", [lib.RNNLU_ACT_TIMED])
    engine = Engine(tiny_model.build())
    for time in "every night", "in the morning", "on weekdays":
        assert engine.parse(f"stop {time}").reason.code == "other_act"
    assert engine.parse("i am here, stop").reason != Reason("other_act", "am")


def test_to_tell_of_a_deed_is_not_to_ask_for_it(monkeypatch):
    monkeypatch.setattr(tiny_model, "FOREIGN_ACTS", [lib.RNNLU_ACT_NARRATION])
    monkeypatch.setattr(
        tiny_model, "VERIFIER", replace(tiny_model.VERIFIER, weights={"network": 4, "bias": 2.25, "past": -9})
    )
    engine = Engine(tiny_model.build())
    for text in "she'll stop", "i was going to stop", "they said to stop":
        assert engine.parse(text).command == "do_nothing"
    for text in "will you stop", "i was asleep, stop":
        assert engine.parse(text).command == "stop"


def test_a_bound_is_no_level(tiny):
    for bound in "below", "to at least", "to above":
        assert tiny.parse(f"dim the porch lamp {bound} forty percent").command == "do_nothing"


def test_a_number_beside_more_or_less_is_a_step_unless_to_leads_it(tiny):
    assert tiny.parse("dim the porch lamp twenty percent").command == "do_nothing"
    assert tiny.parse("dim the porch lamp to twenty percent").values["level"] == 20


@pytest.mark.parametrize("opener", ["", "so ", "um hmm ", "jarvis, "])
def test_a_question_is_one_after_an_opener(monkeypatch, opener):
    weights = {"network": 4, "bias": 2.25, "asking": -9}
    monkeypatch.setattr(tiny_model, "VERIFIER", replace(tiny_model.VERIFIER, weights=weights))
    engine = Engine(tiny_model.build())
    assert engine.parse(f"{opener}stop").command == "stop"
    assert engine.parse(f"{opener}should i stop").command == "do_nothing"


def test_a_part_without_a_verb_does_not_do_the_opposite_of_the_one_before(monkeypatch):
    monkeypatch.setattr(tiny_model, "USUAL_ACTS", {"lights": lib.RNNLU_ACT_ON})
    engine = with_templates(stop=["fan (off|on)"], lights=["[the] lamps [on]"])
    for text in "fan on and the lamps", "fan off and the lamps on":
        assert engine.parse(text, area="hall").then[0].command == "lights"
    assert engine.parse("fan off and the lamps", area="hall").command == "do_nothing"
