"""A voice assistant for a model of examples/assistant.yaml: speech → Stream.update → handlers."""

import argparse
import contextlib
import sys
import wave
from collections.abc import Iterable

from handlers import House
from hearing import Recognizer, microphone, read_wav

from pyrnnlu import Context, Engine, Error, Result


def show(partial: Result) -> None:
    slots = "".join(f"  [{slot.name}: {slot.text}]" for slot in partial.slots if slot.text)
    print(f"… {partial.text}{slots}", flush=True)


def listen(engine: Engine, hypotheses: Iterable[tuple[str, bool]]) -> None:
    house, stream = House(), engine.stream(context=Context())
    for heard, is_final in hypotheses:
        partial = stream.update(heard)
        if not is_final:
            show(partial)  # for display only: nothing is done before the sentence ends
        elif heard:
            print(f"> {heard}", *house.obey(stream.finish()), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wav", nargs="?", help="a 16-bit WAV file; without it, the microphone")
    parser.add_argument("-m", "--model", default="model.rnnlu")
    parser.add_argument("--sentences", metavar="FILE", help="hear only the words of these sentences, one a line")
    options = parser.parse_args()
    try:
        engine, audio = Engine(options.model), [read_wav(options.wav)] if options.wav else microphone()
        with contextlib.suppress(KeyboardInterrupt):
            listen(engine, Recognizer(options.sentences).hypotheses(audio))
    except (wave.Error, EOFError) as error:
        sys.exit(f"{options.wav}: not a usable WAV file: {error}")
    except (Error, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
