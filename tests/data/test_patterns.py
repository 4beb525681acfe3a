from collections import Counter
from random import Random

from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrnnlu.data.dataset import Command, Gap
from pyrnnlu.data.grammar import Grammar
from pyrnnlu.data.nodes import Node
from pyrnnlu.data.patterns import Pattern

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def node(text):
    return Node("test", 1, text)


def pattern(text):
    return Pattern(Grammar({}).template(node(text)))


def templates(*leaves):
    def groups(inner):
        pairs = st.tuples(st.sampled_from(["{} {}", "({}|{})", "[{}] {}", "({};{})", "{}[s] {}"]), inner, inner)
        return pairs.map(lambda parts: parts[0].format(*parts[1:]))

    return st.recursive(st.sampled_from(leaves), groups, max_leaves=5)


@quick
@given(templates("a", "b", "c d"))
def test_sentences_are_those_of_hassil(text):
    expected = {" ".join(each.split()) for each in sample_expression(parse_sentence(text).expression)}
    assert set(Grammar({}).wordings(node(text))) == expected
    template, random = pattern(text), Random(0)
    assert {"".join(template.draw(random)) for _ in range(30)} <= expected


@quick
@given(templates("a", "{x}", "{y}"))
def test_required_slots_are_in_every_draw_and_white_space_is_tidy(text):
    template, random = pattern(text), Random(0)
    drawn = [template.draw(random) for _ in range(300)]
    slots = [{piece.slot for piece in pieces if isinstance(piece, Gap)} for pieces in drawn]
    assert set.intersection(*slots) == template.required
    for pieces in drawn:
        sentence = "".join(piece if isinstance(piece, str) else "_" for piece in pieces)
        assert "" not in pieces and sentence == " ".join(sentence.split())


def test_an_optional_part_is_taken_half_the_time(draws):
    counts = Counter(draws(Command("a", templates=[pattern("go [a|b|(c|d) (e|f)]")]), 2000))
    assert 900 < counts["go"] < 1100


def test_a_small_branch_does_not_starve(draws):
    counts = Counter(draws(Command("a", templates=[pattern("(stop|" + "(a|b|c) " * 30 + ")")]), 2000))
    assert 300 < counts["stop"] < 500


def test_a_draw_is_never_blank_and_keeps_case_and_escapes(draws):
    assert set(draws(Command("a", templates=[pattern(r"[Zoë \(2\)]")]))) == {"Zoë (2)"}
