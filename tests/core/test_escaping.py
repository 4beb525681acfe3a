"""Whatever a text or a name holds stays text in the formal command and in JSON."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_model import ODD

from pyrnnlu import Engine

HOSTILE = [
    'a "b" c',
    "a\\",
    '\\"',
    "*/ a",
    "<script>a</script>",
    "=1+a",
    "a\0\b\t\n\v\f\r\x1b",
    '", "command": "x',
    "%s",
]
# The core also escapes DEL and what some readers take for the end of a line.
ALSO_ESCAPED = {code: f"\\u{code:04x}" for code in (0x7F, 0x85, 0x2028, 0x2029)}
odd_texts = st.lists(st.sampled_from([*HOSTILE, *map(chr, ALSO_ESCAPED), "💡"]) | st.text(max_size=5), max_size=4).map(
    "".join
)


def dumps(value):
    return json.dumps(value, ensure_ascii=False).translate(ALSO_ESCAPED)


def check(result, text):
    assert result.to_json().splitlines() == [result.to_json()]
    for part in [result, *result.then]:
        fields = part.to_dict()
        assert (fields["text"], fields["command"]) == (text, part.command)
        assert [slot._asdict() for slot in part.slots] == fields["slots"]
        arguments = ", ".join(f"{dumps(slot.name)[1:-1]}={dumps(slot.value)}" for slot in part.slots)
        assert part.formal == f"{dumps(part.command)[1:-1]}({arguments})"
        heard = [slot for slot in part.slots if slot.start is not None]
        assert all(slot.text and text[slot.start : slot.end] == slot.text for slot in heard)
        assert all(left.end <= right.start for left, right in zip(heard, heard[1:], strict=False))


@pytest.mark.parametrize("value", HOSTILE)
def test_a_name_or_an_area_comes_back_as_it_was_given(tiny, value):
    tiny.add_values("device", [{"value": value, "synonyms": ["gizmo"]}])
    text = "turn on the gizmo and here"
    result = tiny.parse(text, area=value)
    assert (result.values, result.then[0].values) == ({"name": value}, {"area": value})
    check(result, text)
    lines = tiny.answer_lines(f"{text}\n".encode(), json=False, area=value)
    assert list(lines) == [(f"{result}; {result.then[0]}\n".encode(), 0)]


def test_the_names_of_commands_and_slots_are_escaped_too(tiny):
    result = tiny.parse("odd")
    assert (result.command, result.values) == (ODD, {ODD: ODD})
    check(result, "odd")
    assert list(tiny.answer_lines(b"odd\n", json=False)) == [(f"{result}\n".encode(), 0)]


@given(odd_texts, odd_texts)
def test_any_name_and_any_free_text(tiny_path, value, said):
    engine = Engine(tiny_path)
    engine.add_values("device", [{"value": value, "synonyms": ["gizmo"]}])
    assert engine.parse("turn on the gizmo").values == {"name": value}
    for text in ("turn on the gizmo and call zed" + said, f"say x{said}x"):
        check(engine.parse(text), text)


@settings(max_examples=300)
@given(st.data(), st.booleans())
def test_formal_and_spans_agree_with_the_slots_of_a_trained_model(assistant, sentences, data, no_reject):
    text = data.draw(st.sampled_from([*sentences, "set the freezer to −18.5", "dim the hall lights to 50%"]))
    for _ in range(data.draw(st.integers(0, 2))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(odd_texts) + text[at:]
    check(Engine(assistant).parse(text, no_reject=no_reject), text)


def test_each_invalid_byte_counts_as_one_character(tiny):
    stream = tiny.stream()
    stream.feed(b"\xff\xe2\x82 say \xc3\xa9\x80z")
    result = stream.finish()
    assert result.values == {"body": "é\ufffdz"}
    check(result, "\ufffd\ufffd\ufffd say é\ufffdz")


def test_a_lone_surrogate_keeps_the_offsets(tiny):
    assert tiny.parse("\ud800 call mum").slots[0][1:4] == (7, 10, "mum")
