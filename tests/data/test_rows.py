"""JSON Lines, MASSIVE, tables, CoNLL and seq.in folders."""

import json

import pytest

from pyrnnlu.data import load
from pyrnnlu.data.dataset import SlotType
from pyrnnlu.errors import DataError


def row(*spans, text="ring Zoë now", **more):
    slots = [{"name": name, "start": start, "end": end} for name, start, end in spans]
    return json.dumps({"text": text, "command": "call", "slots": slots} | more, ensure_ascii=False) + "\n"


def test_json_lines_keep_their_lines_and_gather_categories(read, rows):
    dataset = read("a.jsonl", row(("when", 8, 12), ("who", 5, 8), category="phone") + "\n" + row(category="people"))
    (command,) = dataset.commands
    assert rows(dataset)[0] == ("call", "ring Zoë now", [("who", "Zoë"), ("when", "now")])
    assert [(example.file, example.line) for example in command.examples] == [("a.jsonl", 1), ("a.jsonl", 3)]
    assert command.categories == ("phone", "people")
    assert (command.slots, command.declared) == ({"who": SlotType(), "when": SlotType()}, False)


def test_values_and_home_keep_their_types(read):
    values, home = {"level": 50, "degrees": 19.5, "room": "101", "on": True}, {"areas": [{"name": "7", "floor": None}]}
    ((_, example),) = read("a.jsonl", row(values=values, home=home)).rows()
    assert json.dumps([example.values, example.home]) == json.dumps([values, home])


def test_a_line_separator_inside_a_text_does_not_end_the_row(read, rows):
    assert rows(read("a.jsonl", row(text="a\u2028b"))) == [("call", "a\u2028b", [])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (row(("a", 0, 6), ("b", 5, 8)), "slots 'a' and 'b' overlap"),
        (row(("a", 5, 13)), "no part of a text of 12 characters"),
        (row(("a", -1, 3)), "runs from -1 to 3"),
        (row(("a", 4, 5)), "only white space"),
        (row(("a", 0.5, 3)), "whole number"),
        (row(slots=[{"name": "a", "start": 5, "end": 9, "text": "Zoë"}]), "its offsets give 'Zoë '"),
        (row(text=" "), "the text is empty"),
        (row(text="a" * 10_001), "longer than 10,000"),
        ('{"text": "hi", "intent": "greet"}', "'command' is missing (found: text, intent)"),
        ('{"text": "hi", "text": "ho"}', "given twice"),
        ('{"text": "\\ud800", "command": "a"}', "half of a character"),
        ('{"text": "hi",}', "remove the comma"),
        ("[1]", "found a list"),
        ("[", "one object a line"),
        ("[" * 100_000, "levels deep"),
        ("1" * 5000, "too many digits"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_row_is_named(refusal, line, cause):
    message = refusal("a.jsonl", row() + line)
    assert message.startswith("a.jsonl:2: ") and cause in message


def test_warnings_name_what_is_unused_or_doubtful(read):
    lines = row(id=1) + row(id=2, text="Ring  Zoë now", command="dial") + row(text="x", command="Call")
    assert read("a.jsonl", lines).warnings == [
        "a.jsonl:1: 'id' is not used",
        "a.jsonl:3: command 'Call' is kept apart from 'call'; if they are one, spell them alike",
        "a.jsonl:2: 'Ring  Zoë now' is an example of dial here, and of call at a.jsonl:1",
    ]


def test_a_json_list_of_rows(read, rows):
    assert rows(read("a.json", f"[{row(('who', 5, 8))}]")) == [("call", "ring Zoë now", [("who", "Zoë")])]


def test_massive(read, rows):
    common = {"locale": "de-DE", "scenario": "alarm", "intent": "alarm_set"}
    lines = [
        common | {"partition": "train", "annot_utt": "weck mich [date : morgen] um [time : 6 : 30] auf"},
        common | {"partition": "test", "annot_utt": "wecker an"},
    ]
    dataset = read("de.jsonl", "\n".join(map(json.dumps, lines)))
    assert rows(dataset)[0] == ("alarm_set", "weck mich morgen um 6 : 30 auf", [("date", "morgen"), ("time", "6 : 30")])
    assert (dataset.language, dataset.commands[0].categories) == ("de", ("alarm",))
    assert "1 train, 1 test" in dataset.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        'text,command\n"hello, Zoë",greet\nno,deny\n',
        '\ufefftext,command\r\n"hello, Zoë",greet\r\nno,deny',
        'text,command\r"hello, Zoë",greet\rno,deny\r',
        "Text ; COMMAND\nhello, Zoë;greet\n;\n\nno ; deny\n",
        "sep=;\ntext;command;;\nhello, Zoë;greet;;\nno;deny;;\n",
        "My sentences, 2024\n\nIntent\tSentence\ngreet\thello, Zoë\ndeny\tno\n",
        '"id","text","label"\n1, "hello,\nZoë",greet\nid,text,label\n2,no,deny\n',
    ],
)
def test_a_table_as_people_save_it(read, rows, content):
    assert rows(read("a.csv", content.encode())) == [("greet", "hello, Zoë", []), ("deny", "no", [])]


def test_a_table_with_categories_marks_and_spare_columns(read, rows):
    dataset = read("a.tsv", "text\tcommand\tcategory\tnote\nring [Ada](who)\tcall\tphone\tx\n")
    assert rows(dataset) == [("call", "ring Ada", [("who", "Ada")])]
    assert dataset.commands[0].categories == ("phone",)
    assert dataset.warnings == ["a.tsv:1: the column 'note' is not used"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hello,greet\n", "a.csv:1: there is no header"),
        ("text,command,text\na,b,c\n", "a.csv:1: there are two columns named 'text'"),
        ("text,command\nhello, you,greet\n", "a.csv:2: this row has more cells"),
        ('text,command\n"a\nb",c\nhello\n', "a.csv:4: this row has no command"),
        ('text,command\n"hello,greet\nno,deny\n', "a.csv:2: a quoted cell is not closed"),
        ("text,command\nZoë,greet\n".encode("cp1252"), "a.csv:2: this is not UTF-8"),
        ("text,command\n".encode("utf-16"), "a.csv:1: this is not UTF-8"),
        ("text,command\n".encode("utf-16-le"), "a.csv:1: there is a NUL"),
    ],
)
def test_a_bad_table(refusal, content, message):
    assert refusal("a.csv", content).startswith(message)


def test_conll_with_side_labels_and_no_intents(read, rows):
    dataset = read("a.conll", "-DOCSTART- X O\n\nto <NOTABLE> O\nnew B-city B-to\nyork I-city I-to\n# _ B-to\n")
    assert rows(dataset) == [("sentence", "to new york #", [("to", "new york"), ("to", "#")])]
    assert dataset.rows()[0][1].labels == (("O",), ("B-city",), ("I-city",), ("O",))


@pytest.mark.parametrize(
    "content",
    [
        "# intent: call\nring O\nMei B-who\nLin I-who\n",
        "ring\tO\nMei\tI-who\nLin\tI-who\ncall\n\n\n",
        "# text = ring Mei Lin\n# intent = call\n1\tring\tcall\tO\n2\tMei\tcall\tB-who\n3\tLin\tcall\tE-who\n",
    ],
)
def test_conll_dialects(read, rows, content):
    dataset = read("a.conll", content)
    assert rows(dataset) == [("call", "ring Mei Lin", [("who", "Mei Lin")])]
    assert dataset.rows()[0][1].labels == ()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a O\nb x O\n", "a.conll:2: expected 2 columns"),
        ("a NOUN\n", "a.conll:1: 'a' has the tag 'NOUN'"),
        ("# intent: x\na O\n\nb O\n", "a.conll:4: this sentence has no intent"),
    ],
)
def test_bad_conll(refusal, content, message):
    assert refusal("a.conll", content).startswith(message)


def test_a_sequence_folder(write, rows):
    write("d/seq.in", "ring Mei Lin \r\nstop\r\n\r\n")
    write("d/seq.out", "O B-who I-who\nO")
    write("d/label", "call\nstop\n")
    expected = [("call", "ring Mei Lin", [("who", "Mei Lin")]), ("stop", "stop", [])]
    assert rows(load(["d"])) == rows(load(["d/seq.in"])) == expected
    write("d/label", "call\n")
    with pytest.raises(DataError, match="label:2: this line is empty or missing"):
        load(["d"])
    write("d/seq.out", "O B-who\nO")
    with pytest.raises(DataError, match="seq.out:1: 2 tags for 3 words"):
        load(["d"])
