"""Text past a limit is refused, never cut."""

import pytest

from pyrnnlu._core import lib

COMMAND = "call mum"


def assert_refused(result, cause):
    assert (result.command, result.slots, result.then, result.confidence) == ("do_nothing", [], [], 0)
    assert cause in result.error


def test_a_host_takes_long_sentences():
    assert lib.RNNLU_MAX_WORDS >= 128 and lib.RNNLU_MAX_BYTES >= 1024


@pytest.mark.parametrize(
    "longest, more",
    [
        (COMMAND.ljust(lib.RNNLU_MAX_BYTES), " "),
        (COMMAND + "…" * ((lib.RNNLU_MAX_BYTES - len(COMMAND)) // 3), "…"),
        (COMMAND + " please" * (lib.RNNLU_MAX_WORDS - 2), " please"),
    ],
    ids=["bytes", "characters", "words"],
)
def test_one_more_than_the_limit_is_refused(tiny, longest, more):
    result = tiny.parse(longest)
    assert (result.command, result.text, result.error) == ("call", longest, None)
    assert_refused(tiny.parse(longest + more), "too long")
    assert tiny.parse(longest) == result

    stream = tiny.stream()
    stream.feed(longest)
    assert_refused(stream.feed(more), "too long")
    assert_refused(stream.feed(""), "too long")
    assert stream.finish() == tiny.parse(longest + more)
    stream.feed(longest + more)
    stream.update(longest)
    assert stream.finish() == result


def test_a_huge_text_is_refused_even_with_no_reject(tiny):
    assert_refused(tiny.parse(COMMAND * (1 << 20), no_reject=True), "too long")


def test_too_many_slots_are_refused(tiny):
    longest = "turn on" + " kettle" * lib.RNNLU_MAX_SLOTS
    assert len(tiny.parse(longest).slots) == lib.RNNLU_MAX_SLOTS
    assert_refused(tiny.parse(longest + " kettle"), "too many slots")


def test_too_many_commands_are_refused(tiny):
    longest = " and ".join([COMMAND] * lib.RNNLU_MAX_COMMANDS)
    assert [part.command for part in tiny.parse(longest).then] == ["call"] * (lib.RNNLU_MAX_COMMANDS - 1)
    result = tiny.parse(f"{longest} and {COMMAND}")
    assert (result.command, result.then) == ("do_nothing", [])


def test_answers_larger_than_the_output_buffer_are_whole(tiny):
    value = "G" + "\x01" * (lib.RNNLU_MAX_BYTES - 1)
    tiny.add_values("device", [{"value": value, "synonyms": ["gizmo"]}])
    text = "turn on" + " gizmo" * lib.RNNLU_MAX_SLOTS
    results = tiny.parse_many([COMMAND, text, text, COMMAND])
    assert [result.values for result in results[1:3]] == [{"name": [value] * lib.RNNLU_MAX_SLOTS}] * 2
    assert results[0] == results[3] == tiny.parse(COMMAND)
