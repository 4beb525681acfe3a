"""What the commands do. Each handler is named after its command, and takes its slots."""

import threading
from datetime import datetime

from pyrnnlu import Result
from pyrnnlu.clock import to_datetime

HANDLED = ("turn_on", "turn_off", "lights", "add_item", "start_timer", "set_alarm")


def ring_in(seconds: float, message: str) -> None:
    timer = threading.Timer(seconds, print, [f"\a{message}"])
    timer.daemon = True
    timer.start()


def listed(value: str | list[str]) -> list[str]:
    """A repeated slot has a list of values."""
    return value if isinstance(value, list) else [value]


class House:
    def __init__(self) -> None:
        self.running: set[str] = set()
        self.shopping: list[str] = []

    def obey(self, result: Result) -> list[str]:
        """Does all of a sentence, in order, or none of it."""
        parts = [result, *result.then]
        if result.command == "do_nothing" or any(slot.value is None for part in parts for slot in part.slots):
            return ["Sorry, I did not get that."]
        if unhandled := [part for part in parts if part.command not in HANDLED]:
            return [f"No handler for {part}" for part in unhandled]
        return [getattr(self, part.command)(**part.values) for part in parts]

    def _switch(self, things: list[str], power: bool) -> str:
        self.running = self.running.union(things) if power else self.running.difference(things)
        return f"Now on: {', '.join(sorted(self.running)) or 'nothing'}."

    def turn_on(self, name: str | list[str]) -> str:
        return self._switch(listed(name), True)

    def turn_off(self, name: str | list[str]) -> str:
        return self._switch(listed(name), False)

    def lights(self, power: bool, room: str | list[str] = "main") -> str:
        return self._switch([f"{each} lights" for each in listed(room)], power)

    def add_item(self, item: str | list[str]) -> str:
        self.shopping += listed(item)
        return f"On the list: {', '.join(self.shopping)}."

    def start_timer(self, length: float, name: str = "timer") -> str:
        ring_in(length, f"Time is up: {name}.")
        return f"Counting down {length:g} seconds."

    def set_alarm(self, at: dict[str, int]) -> str:
        now = datetime.now()
        moment = to_datetime(now, at, None)
        ring_in((moment - now).total_seconds(), "Wake up.")
        return f"The alarm rings on {moment:%A at %H:%M}."
