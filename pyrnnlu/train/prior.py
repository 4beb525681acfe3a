"""General knowledge of words and sentences, from a pretrained sentence encoder. Used only while training."""

import hashlib
import io
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from tqdm import tqdm

from pyrnnlu.errors import Error
from pyrnnlu.files import write_atomically

DEFAULTS = {"en": "Xenova/all-MiniLM-L6-v2"}
NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
GENERAL_WORDS = 20_000
BATCH_TOKENS = 1024
LONGEST_TEXT = 300  # characters that are read


def fetch(name: str, choices: Sequence[str]) -> Path:
    """The first of the files that the folder or the hub's repository has, from the cache if it is there."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if Path(name).is_dir():
        found = [path for choice in choices if (path := Path(name, choice)).is_file()]
        if not found:
            raise FileNotFoundError(f"the folder has no {' or '.join(choices)}")
        return found[0]
    for choice in choices:
        if isinstance(cached := try_to_load_from_cache(name, choice), str):
            return Path(cached)
    failures = []
    for choice in choices[:2]:
        try:
            return Path(hf_hub_download(name, choice))
        except OSError as error:
            failures.append(error)
    raise failures[0]


class Prior:
    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(fetch(name, ["tokenizer.json"]))).compile()
            self._network = fetch(name, NETWORKS)
            self._session = onnxruntime.InferenceSession(self._network, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # the hub, the tokenizer and the runtime each have errors of their own
            raise Error(
                f"the prior {name} cannot be had: {str(error).splitlines()[0]}\n"
                "Give --prior another model's name, or a folder with tokenizer.json and model.onnx, "
                "or use --prior none for a weaker model that knows only the words of your data."
            ) from None

    @property
    def label(self) -> str:
        """Its name without the folders above it, which a model file should not give away."""
        return Path(self.name).resolve().name if Path(self.name).is_dir() else self.name

    @cached_property
    def fingerprint(self) -> str:
        vocabulary = " ".join(sorted(self._tokenizer.get_vocab()))
        return hashlib.sha256(self._network.read_bytes() + vocabulary.encode()).hexdigest()[:16]

    def embed(self, texts: Sequence[str], title: str) -> np.ndarray:
        """A vector of unit length for each text."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch([text[:LONGEST_TEXT] for text in texts], padding=None)]
        by_length: dict[int, list[int]] = {}
        for index, ids in enumerate(tokens):
            by_length.setdefault(len(ids), []).append(index)
        wanted = [argument.name for argument in self._session.get_inputs()]
        vectors: dict[int, np.ndarray] = {}
        with tqdm(desc=title, total=len(tokens), leave=False, disable=None) as progress:
            for length, indices in by_length.items():
                for batch in np.array_split(indices, 1 + len(indices) * length // BATCH_TOKENS):
                    ids = np.array([tokens[index] for index in batch], np.int64)
                    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
                    states = self._session.run(None, {name: inputs[name] for name in wanted})[0]
                    vectors.update(zip(batch, states.mean(1) if states.ndim == 3 else states, strict=True))
                    progress.update(len(batch))
        stacked = np.array([vectors[index] for index in range(len(tokens))], np.float32)
        return stacked / np.linalg.norm(stacked, axis=-1, keepdims=True)

    @cached_property
    def general(self) -> tuple[list[str], np.ndarray]:
        """The encoder's whole words, commonest first, with their vectors. Kept on disk, since they never change."""
        tokens = sorted(self._tokenizer.get_vocab().items(), key=lambda item: item[1])
        marked = [token[1:] for token, _ in tokens if token[0] in "▁Ġ"]  # some vocabularies mark a word's start
        whole = marked if len(marked) > 1000 else [token for token, _ in tokens]
        words = list(dict.fromkeys(word.lower() for word in whole if word.isalpha() and len(word) > 1))[:GENERAL_WORDS]
        path = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pyrnnlu", f"{self.fingerprint}-{len(words)}.npy")
        try:
            return words, np.load(path).astype(np.float32)
        except (OSError, ValueError, EOFError):
            vectors, content = self.embed(words, "general words").astype(np.float16), io.BytesIO()
        np.save(content, vectors)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content.getvalue())
        except (OSError, Error):
            pass  # without a cache, the next run is only slower
        return words, vectors.astype(np.float32)

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        known, vectors = self.general
        places = {word: index for index, word in enumerate(known)}
        if others := sorted(set(words) - places.keys()):
            places |= {word: len(known) + index for index, word in enumerate(others)}
            vectors = np.concatenate([vectors, self.embed(others, "words")])
        return vectors[[places[word] for word in words]]


def load_prior(choice: str | None, language: str) -> Prior | None:
    """`choice` is a model's name, a folder, "none", or None for the language's default."""
    name = DEFAULTS.get(language, "none") if choice is None else choice
    return None if name == "none" else Prior(name)
