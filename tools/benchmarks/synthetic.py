"""Invented assistants that differ only in their number of commands, for timing how latency grows with it."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

SIZES = 150, 1500
VERBS = "open close start stop show find raise lower reset check share save delete rename repeat".split()  # noqa: SIM905
OPENERS = "", "", "please ", "can you ", "I want to ", "could you please "
PEOPLE = "Ada", "Peter", "Mei Lin", "Carlos", "John Smith", "Priya", "Oliver", "Zoe"
PLACES = "kitchen", "garage", "office", "living room", "garden", "attic"
TRAINING_ROWS, TEST_ROWS = 12, 1500  # for each command; in all


def model_name(commands: int) -> str:
    return f"commands-{commands}"


def invent_noun(random: Random) -> str:
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3))


def rows(commands: int, count: int, seed: int) -> Iterator[dict[str, Any]]:
    """A category is a thing with three names; its commands are the verbs."""
    random, namer = Random(seed), Random(0)
    things = [[invent_noun(namer) for _ in range(3)] for _ in range(commands // len(VERBS))]
    for number in range(count):
        thing, verb = things[number % commands // len(VERBS)], VERBS[number % len(VERBS)]
        text, slots = f"{random.choice(OPENERS)}{verb} {random.choice(['the', 'my'])} {random.choice(thing)}", []
        for link, name, values in random.sample(
            [("for", "person", PEOPLE), ("in the", "place", PLACES)], random.randrange(3)
        ):
            value = random.choice(values)
            text += f" {link} {value}"
            slots.append({"name": name, "start": len(text) - len(value), "end": len(text)})
        yield {"text": text, "command": f"{verb}_{thing[0]}", "category": thing[0], "slots": slots}


def unseen_texts(commands: int) -> list[str]:
    texts = [row["text"] for row in rows(commands, TEST_ROWS, seed=2)]
    Random(0).shuffle(texts)  # so that packs take turns in the processor's cache
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets commands-150.jsonl and commands-1500.jsonl")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for commands in SIZES:
        lines = (json.dumps(row) + "\n" for row in rows(commands, commands * TRAINING_ROWS, seed=1))
        (folder / f"{model_name(commands)}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
