"""Scores a model of `home-assistant:en` or `de`: on clean sentences, on noisy ones beside Home Assistant's own
matchers, and on sentences that are out of scope. Needs the extras `train` and `bench-voice`.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from gazetteer_matcher import GazetteerMatcher
from hassil import Intents
from home_assistant_intents import get_intents

from pyrnnlu import Engine
from pyrnnlu.home import ENTITY_OF
from tools.accuracy.home_parity import SPEAKER_AREA, Home, Meaning, hassil_answers, meaning_of, our_answer
from tools.accuracy.home_sentences import HELD_OUT_NOISE, NOISE, Noise, add_noise, draw_sentence, invent_home


class Row(NamedTuple):
    text: str
    meaning: Meaning
    home: Home
    domain_added: bool = False


class Peer:
    """hassil, then gazetteer-matcher (English only) on what it does not match, as in Home Assistant's default agent."""

    def __init__(self, language: str) -> None:
        self.intents = Intents.from_dict(get_intents(language) or {})
        self._gazetteer = GazetteerMatcher(home={key: {} for key in ENTITY_OF})

    def hassil(self, text: str, home: Home) -> Meaning | None:
        return next(map(meaning_of, hassil_answers(self.intents, text, home)), None)

    def completed(self, text: str, label: Meaning, home: Home) -> Row:
        """Labels leave out the area of a sentence for "this room", and some the domain that the wording implies.

        Both are taken from the template that gives the rest of the label, and are then required.
        """
        intent, values = label
        for reading in map(meaning_of, hassil_answers(self.intents, text, home)):
            implied = {k: v for k, v in reading[1].items() if k == "domain" or (k, v) == ("area", SPEAKER_AREA)}
            if reading == (intent, implied | values):
                return Row(text, reading, home, "domain" in implied.keys() - values.keys())
        return Row(text, label, home)

    def gazetteer(self, text: str, home: Home) -> list[Meaning]:
        home = home | {"areas": [*home.get("areas", []), {"name": SPEAKER_AREA}]}
        by_id = {
            key: {f"{thing.get('domain', key)}.n{index}": thing for index, thing in enumerate(home.get(key, []))}
            for key in ENTITY_OF
        }
        names = {key: thing["name"] for things in by_id.values() for key, thing in things.items()}
        self._gazetteer.set_home(by_id)
        result = self._gazetteer.interpret(text, context_area=SPEAKER_AREA)
        return [
            (frame.intent, {slot: names.get(value, value) for slot, value in frame.slots.items()})
            for frame in (result.frames if result.accepted else [])
        ]

    def answer(self, text: str, home: Home) -> list[Meaning]:
        if meaning := self.hassil(text, home):
            return [meaning]
        return self.gazetteer(text, home) if self.intents.language == "en" else []

    def is_right(self, row: Row) -> bool:
        """Forgives what would not change the outcome: case, and the domain of a named device."""

        def plain(meaning: Meaning) -> Meaning:
            intent, values = meaning
            implied = ("domain", "device_class") if "name" in values else ()
            return intent, {k: v.casefold() if isinstance(v, str) else v for k, v in values.items() if k not in implied}

        return list(map(plain, self.answer(row.text, row.home))) == [plain(row.meaning)]


def read_rows(path: Path) -> list[dict[str, Any]]:
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def labelled_rows(corpora: Path, peer: Peer, most: int, random: Random) -> list[Row]:
    language = peer.intents.language
    rows = read_rows(corpora / f"data/home-assistant/test{f'-{language}' * (language != 'en')}.jsonl")
    rows = rows if len(rows) <= most else random.sample(rows, most)
    return [peer.completed(row["text"], (row["command"], row["values"]), row["home"]) for row in rows]


def drawn_rows(count: int, peer: Peer, random: Random) -> list[Row]:
    rows: list[Row] = []
    while len(rows) < count:
        home = invent_home(random)
        text = draw_sentence(peer.intents, home, random)
        if meaning := peer.hassil(text, home):
            rows.append(Row(text, meaning, home))
    return rows


def without_added_domain(row: Row) -> Row:
    intent, values = row.meaning
    return row._replace(meaning=(intent, {k: v for k, v in values.items() if k != "domain" or not row.domain_added}))


def written(meanings: list[Meaning]) -> str:
    calls = (f"{name}({', '.join(f'{k}={v!r}' for k, v in sorted(values.items()))})" for name, values in meanings)
    return "; ".join(calls) or "refused"


def count_errors(engine: Engine, rows: list[Row], note: Callable[[str], None]) -> tuple[int, int]:
    """All errors, and those that are a wrong action and not a refusal."""
    answers = [(row, our_answer(engine, row.text, row.home)) for row in rows]
    wrong = [(row, answer) for row, answer in answers if answer != [row.meaning]]
    for row, answer in wrong:
        note(f"{row.text}\n    want {written([row.meaning])}\n    got  {written(answer)}")
    return len(wrong), sum(bool(answer) for _, answer in wrong)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpora", type=Path, help="holds data/home-assistant and data/clinc150")
    parser.add_argument("--dev", action="store_true", help="use sentences for tuning, and list the errors")
    parser.add_argument("--count", type=int, default=600, help="sentences to draw with --dev, or to take at most")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    engine, random = Engine(options.model), Random(options.seed)
    peer = Peer(engine.language)

    def lister(kind: str) -> Callable[[str], None]:
        return lambda error: print(f"{kind}: {error}") if options.dev else None

    clean = (
        drawn_rows(options.count, peer, random)
        if options.dev
        else labelled_rows(options.corpora, peer, options.count, random)
    )

    def noisy(noises: dict[str, Noise]) -> list[Row]:
        noise = noises[engine.language]
        return [row._replace(text=add_noise(row.text, row.meaning[1].values(), random, noise)) for row in clean]

    kinds = {"clean": clean, "noisy": noisy(NOISE)} | ({} if options.dev else {"held-out noise": noisy(HELD_OUT_NOISE)})
    lines = []
    for kind, rows in kinds.items():
        errors, acted = count_errors(engine, rows, lister(kind))
        theirs = sum(not peer.is_right(row) for row in rows)
        lines.append(
            f"{kind}: {1 - errors / len(rows):.1%} of {len(rows)} right; {errors} errors ({acted} not refused); "
            f"hassil and gazetteer-matcher: {theirs} errors" + (f"; ratio {errors / theirs:.2f}" if theirs else "")
        )
    if added := sum(row.domain_added for row in clean):
        errors, _ = count_errors(engine, list(map(without_added_domain, clean)), lister("literal"))
        lines.append(
            f"clean, with the template's domain counted as an error in the {added} labels that leave it out: "
            f"{1 - errors / len(clean):.1%} right"
        )

    print(*lines, sep="\n", flush=True)
    if engine.language != "en":
        return
    home = invent_home(Random(options.seed))
    clinc = read_rows(options.corpora / f"data/clinc150/{'dev' if options.dev else 'test'}.jsonl")
    outside = [row["text"] for row in clinc if row["command"] == "do_nothing"]
    actions = [(text, answer) for text in outside if (answer := our_answer(engine, text, home))]
    for text, answer in actions:
        lister("out of scope")(f"{text}\n    got  {written(answer)}")
    print(
        f"out of scope: acts on {len(actions) / len(outside):.1%} ({len(actions)} of {len(outside)}); "
        f"hassil and gazetteer-matcher: {sum(bool(peer.answer(text, home)) for text in outside)}"
    )


if __name__ == "__main__":
    main()
