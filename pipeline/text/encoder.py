"""The sentence encoder, all-MiniLM-L6-v2, run by onnxruntime."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline._util.progress import Progress
from pipeline.errors import PipelineError
from pipeline.text import hub

TOKENS = 48
_MODEL_NAMES = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)


class NoEncoderError(Exception):
    """The run goes on without one. The message says why."""


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        self._model, self._tokenizer = model, tokenizer
        self.digests = (_digest(model), _digest(tokenizer))
        self.name = "".join(digest[:6] for digest in self.digests)

    def encode(self, texts: Sequence[str]) -> NDArray[np.int8]:
        tokenizer, session = self._loaded
        names = [given.name for given in session.get_inputs()]

        def vector(text: str) -> Any:
            # One at a time, since 8-bit weights make a vector depend on the rest of its batch.
            *start, end = tokenizer.encode(text, padding=None, truncation=None).ids
            ids = np.array([[*start[: TOKENS - 1], end]], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            return session.run(None, {name: inputs[name] for name in names})[0][0].mean(axis=0)

        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            return as_bytes(np.array(list(pool.map(vector, texts))))

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            session = onnxruntime.InferenceSession(self._model, options, ["CPUExecutionProvider"])
            return Tokenizer.from_file(self._tokenizer).compile(), session
        except Exception as error:  # Neither library has a narrower kind.
            raise PipelineError(
                f"{self._model} or its tokenizer cannot be used: {error}"
            ) from error


def as_bytes(vectors: NDArray[np.floating]) -> NDArray[np.int8]:
    """Only a vector's direction matters, so a byte for each number is enough."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
    return np.asarray(np.rint(vectors * (127 / largest)), dtype=np.int8)


def find_encoder(model: Path | str | None, progress: Progress, may_download: bool) -> Encoder:
    """`model` is the setting: a folder, "none", or None for the one on the hub."""
    if model == "none":
        raise NoEncoderError('model is "none"')
    if not find_spec("onnxruntime"):
        raise NoEncoderError("onnxruntime is not installed, and may have no build for this Python")
    if model:
        return _in_folder(Path(model))
    if not (encoder := _downloaded()):
        from huggingface_hub import constants

        if not may_download or constants.HF_HUB_OFFLINE:
            raise NoEncoderError(f"{hub.REPOSITORY} has not been downloaded")
        command = [sys.executable, "-P", hub.__file__]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            assert child.stdout
            list(progress(child.stdout, hub.PARTS, "Downloading the encoder"))
        if not (encoder := _downloaded()):
            fault = "could not be downloaded" if child.returncode else "came with the wrong hash"
            raise NoEncoderError(f"{hub.REPOSITORY} {fault}; each run tries again")
    return encoder


def _in_folder(folder: Path) -> Encoder:
    model = next((folder / name for name in _MODEL_NAMES if (folder / name).is_file()), None)
    if not model or not (folder / "tokenizer.json").is_file():
        raise PipelineError(f"the model folder {folder} must hold {' and '.join(hub.FILES)}")
    return Encoder(model, folder / "tokenizer.json")


def _downloaded() -> Encoder | None:
    """From the hub's cache on this machine, by its documented layout."""
    from huggingface_hub import constants  # Its client takes a tenth of a second to load.

    folder = Path(constants.HF_HUB_CACHE, f"models--{hub.REPOSITORY.replace('/', '--')}")
    found = (folder / "snapshots" / hub.REVISION / name for name in hub.FILES)
    paths = [path for path in found if path.is_file()]
    encoder = Encoder(*paths) if len(paths) == len(hub.FILES) else None
    return encoder if encoder and encoder.digests == tuple(hub.FILES.values()) else None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
