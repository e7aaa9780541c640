"""Download the encoder from its hub: `python -m pipeline.text.hub`.

It is a process of its own, since only that can be ended when the hub hangs. It prints a line for
each part that arrives.
"""

import faulthandler
import logging
import os
from pathlib import Path
from typing import Any

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = {  # Each with its SHA-256.
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
PARTS = 91
_PART_BYTES = 256 * 1024
_PATIENCE_SECONDS = 6  # For each part.


class _GiveUp(logging.Handler):
    """The client would try again for half a minute. The next run does that."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Retrying"):
            os._exit(1)


def _download() -> None:
    os.environ |= {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    class Parts(tqdm):  # type: ignore[type-arg]
        def update(self, n: Any = 1) -> None:
            faulthandler.dump_traceback_later(_PATIENCE_SECONDS, exit=True)
            print(flush=True)

    constants.DOWNLOAD_CHUNK_SIZE = _PART_BYTES
    logging.getLogger("huggingface_hub").addHandler(_GiveUp())
    for name in FILES:
        if isinstance(old := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
            Path(old).unlink()  # It may be the wrong file, and the client would keep it.
        faulthandler.dump_traceback_later(_PATIENCE_SECONDS, exit=True)
        hf_hub_download(
            REPOSITORY, name, revision=REVISION, token=False, force_download=True, tqdm_class=Parts
        )


if __name__ == "__main__":
    _download()
