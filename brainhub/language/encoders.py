"""The encoder that turns texts into vectors, and how an installation comes by it."""

import hashlib
import os
import re
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from filelock import FileLock

from brainhub.runtime.installation import Installation

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODEL_FILES = (
    "config.json",
    "sentence_bert_config.json",
    "1_Pooling/config.json",
    "tokenizer.json",
    "model.safetensors",
)

SOCKET_VARIABLE = "BRAINHUB_ENCODER_SOCKET"  # Set by the supervisor for its children; see `sharing`.

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_WEB_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\S*)?", re.IGNORECASE)
_FOLDER_ADVICE = f"set BRAINHUB_ENCODER to a folder that holds {', '.join(MODEL_FILES)}"
_MAX_THREADS = 4


class Encoder(Protocol):
    name: str  # Stored with each vector: vectors compare only under the same name.
    dimensions: int

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 array with one unit row a text. A row depends on its text alone."""


class EncoderUnavailable(Exception):
    """The model cannot be had. The message tells the operator why, and what to do."""


_lock = threading.Lock()
_loaded: dict[int, Encoder] = {}


def default_encoder() -> Encoder:
    """This process's encoder, prepared and loaded on first use."""
    with _lock:
        # By process id, because an onnxruntime session does not survive a fork.
        if os.getpid() not in _loaded:
            _loaded[os.getpid()] = load_encoder()
        return _loaded[os.getpid()]


def load_encoder() -> Encoder:
    """A new instance of the configured encoder."""
    if url := _provider_url():
        return _load_provider(url)
    if socket := os.environ.get(SOCKET_VARIABLE):
        from brainhub.language.sharing import SharedEncoder

        return SharedEncoder(Path(socket))
    return load_own_encoder()


def load_own_encoder() -> Encoder:
    """The model itself, in this process."""
    # Imported late, so that commands which encode nothing start quickly.
    from brainhub.language.bert import BertEncoder

    folder = prepare_encoder()
    try:
        return BertEncoder(folder, threads=min(_MAX_THREADS, os.cpu_count() or 1))
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise EncoderUnavailable(f"The encoder is damaged ({error}). Delete {folder} and start again.") from error


def runs_locally() -> bool:
    return not _provider_url()


def ensure_encoder() -> None:
    """Prepare the model, or see that the provider answers."""
    if _provider_url():
        load_encoder()
    else:
        prepare_encoder()


def prepare_encoder() -> Path:
    """Fetch and convert the model unless that has been done, and return the folder of the result."""
    model = _configured_model()
    target = _prepared_folder(model)
    if target.is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.is_dir():
                _build(model, target)
    except OSError as error:
        raise EncoderUnavailable(
            f"The encoder cannot be written to {target.parent} ({error}). Free 1 GB there, or set BRAINHUB_CACHE."
        ) from error
    return target


def encoder_problem() -> str | None:
    """What keeps the encoder from working now, with advice. Downloads nothing."""
    try:
        if not _provider_url() and not _prepared_folder(model := _configured_model()).is_dir():
            return f"The encoder {model} has not been prepared yet. Run `brainhub up`, which does so once."
        load_encoder()
    except EncoderUnavailable as error:
        return str(error)
    return None


def _provider_url() -> str:
    return os.environ.get("BRAINHUB_ENCODER_URL", "").strip()


def _load_provider(url: str) -> Encoder:
    if not _WEB_ADDRESS.fullmatch(url):
        raise EncoderUnavailable("BRAINHUB_ENCODER_URL must be an address such as https://api.openai.com/v1.")
    if not (model := os.environ.get("BRAINHUB_ENCODER", "").strip()):
        raise EncoderUnavailable("BRAINHUB_ENCODER_URL is set, so BRAINHUB_ENCODER must name the provider's model.")
    key = os.environ.get("BRAINHUB_ENCODER_KEY", "").strip()
    if not (key.isascii() and key.isprintable()):
        raise EncoderUnavailable("BRAINHUB_ENCODER_KEY holds a character that no key has. Copy it again.")
    from brainhub.language.embeddings import ProviderEncoder

    return ProviderEncoder(url=url, model=model, key=key)


def _configured_model() -> str | Path:
    """A model's name on the hub, or its folder."""
    value = os.environ.get("BRAINHUB_ENCODER", "").strip() or DEFAULT_MODEL
    folder = Path(value).expanduser()
    if folder.is_dir():
        if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
            raise EncoderUnavailable(f"The encoder's folder {folder} lacks {', '.join(missing)}. Copy the whole model.")
        return folder.resolve()
    if not _HUB_NAME.fullmatch(value):
        raise EncoderUnavailable(f"BRAINHUB_ENCODER is {value!r}. Name a folder that exists, or a model as owner/name.")
    return value


def _prepared_folder(model: str | Path) -> Path:
    identity = str(model)
    if isinstance(model, Path):
        # New weights in the same folder must be converted again.
        weights = (model / "model.safetensors").stat()
        identity += f":{weights.st_size}:{weights.st_mtime_ns}"
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    return Installation.from_env().cache / "encoders" / f"{Path(model).name}-{digest}"


def _build(model: str | Path, target: Path) -> None:
    from brainhub.language.bert import convert

    # What was downloaded outlives an interruption; the result appears whole or not at all.
    work = Path(f"{target}.partial")
    source = model if isinstance(model, Path) else _download(model, work / "download")
    converted = work / "converted"
    converted.mkdir(parents=True, exist_ok=True)
    # Named by its weights, so that the hub's model and a copy of it in a folder share their stored vectors.
    with (source / "model.safetensors").open("rb") as weights:
        name = f"bert-int8-{hashlib.file_digest(weights, 'sha256').hexdigest()[:16]}"
    try:
        convert(source=source, target=converted, name=name)
    except OSError:
        raise
    except Exception as error:  # safetensors' errors share no narrower base.
        shutil.rmtree(work)
        raise EncoderUnavailable(
            f"{model} cannot be used as the encoder: {error}. Unset BRAINHUB_ENCODER or choose another model."
        ) from error
    converted.rename(target)
    shutil.rmtree(work)


def _download(model: str, folder: Path) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        for name in MODEL_FILES:
            hf_hub_download(model, name, local_dir=folder)
    except Exception as error:  # The client passes on the errors of each of its transports.
        raise EncoderUnavailable(
            f"{model} could not be downloaded ({error}). Check its name and the network, "
            f"set HF_ENDPOINT to a mirror of the model hub, or {_FOLDER_ADVICE}."
        ) from error
    return folder
