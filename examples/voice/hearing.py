"""Audio to words, offline, with pocketsphinx and the English model that comes with it."""

import wave
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soxr
from pocketsphinx import Config, Decoder, Endpointer
from pocketsphinx.lm import ArpaBoLM

RATE = 16000  # all audio here is 16-bit mono at this rate
BLOCK = 1600  # samples


def resample(samples: np.ndarray, rate: int) -> bytes:
    audio = soxr.resample(samples.astype(np.float32), rate, RATE)
    return audio.clip(-32768, 32767).astype(np.int16).tobytes()


def read_wav(path: str) -> bytes:
    with wave.open(path) as file:
        if file.getsampwidth() != 2:
            raise wave.Error("the samples must have 16 bits")
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, file.getnchannels())
        return resample(samples.mean(axis=1), file.getframerate())


def microphone() -> Iterator[bytes]:
    import sounddevice  # late: it needs PortAudio, which a file does not

    with sounddevice.RawInputStream(RATE, channels=1, dtype="int16") as source:
        while True:
            yield bytes(source.read(BLOCK)[0])


def frames(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    """Pieces of `size` bytes, and then a second of silence to end the last sentence."""
    pending = b""
    for block in blocks:
        pending += block
        whole = len(pending) - len(pending) % size
        yield from (pending[at : at + size] for at in range(0, whole, size))
        pending = pending[whole:]
    yield pending.ljust(size, b"\0")
    yield from [bytes(size)] * (2 * RATE // size)


def narrow_to(sentences: str, folder: Path) -> dict[str, str]:
    """A language model and a dictionary of only these sentences. With the whole dictionary it takes seconds to load."""
    trigrams = ArpaBoLM(text=sentences, add_start=True)
    trigrams.compute()
    trigrams.write_file(str(folder / "lm"))
    words = set(sentences.split())
    with open(Config()["dict"], encoding="utf-8") as entries:  # a further pronunciation is "word(2) ..."
        kept = [entry for entry in entries if entry.split()[0].partition("(")[0] in words]
    (folder / "dict").write_text("".join(kept), "utf-8")
    return {name: str(folder / name) for name in ("lm", "dict")}


class Recognizer:
    def __init__(self, sentences: str | None = None) -> None:
        """`sentences` names a file of what will be said. Without it, any English is expected, and heard less well."""
        with TemporaryDirectory() as folder:
            files = narrow_to(Path(sentences).read_text("utf-8").lower(), Path(folder)) if sentences else {}
            self._decoder = Decoder(samprate=RATE, loglevel="FATAL", **files)

    def _heard(self) -> str:
        hypothesis = self._decoder.hyp()
        return hypothesis.hypstr if hypothesis else ""

    def hypotheses(self, blocks: Iterable[bytes]) -> Iterator[tuple[str, bool]]:
        """The sentence so far whenever it changes, and whether a pause has ended it."""
        pauses, shown = Endpointer(window=0.45, ratio=0.8, sample_rate=RATE), ""
        for frame in frames(blocks, pauses.frame_bytes):
            was_speaking = pauses.in_speech
            if (speech := pauses.process(frame)) is None:
                continue
            if not was_speaking:
                self._decoder.start_utt()
            self._decoder.process_raw(speech)
            if not pauses.in_speech:
                self._decoder.end_utt()
                yield self._heard(), True
                shown = ""
            elif (heard := self._heard()) != shown:
                yield (shown := heard), False
