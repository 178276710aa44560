"""A BERT sentence encoder on onnxruntime: its conversion from safetensors to int8, and its use."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from shutil import copyfile

import numpy as np
import onnxruntime

from brainhub.language.pieces import pieces_of, tokenizer_of

_UNENCODABLE = re.compile("[\x00\ud800-\udfff]")
# No token is longer, so cutting here loses nothing and a huge text costs no more than a long one.
_CHARACTERS_PER_TOKEN = 24


@dataclass(frozen=True, slots=True)
class Manifest:
    """What a converted model is, kept beside its files."""

    name: str
    dimensions: int
    max_tokens: int
    pools_first_token: bool


def convert(*, source: Path, target: Path, name: str) -> None:
    """Turn a sentence-transformers folder into the files that `BertEncoder` loads."""
    # Only conversion needs onnx, which a serving process should not pay for.
    from brainhub.language.bert_graph import write_model

    config = json.loads((source / "config.json").read_bytes())
    if config.get("model_type") != "bert" or config.get("hidden_act", "gelu") != "gelu":
        raise ValueError(f"it is a {config.get('model_type')} model, and only BERT models are supported")
    pooling = json.loads((source / "1_Pooling" / "config.json").read_bytes())
    limits = json.loads((source / "sentence_bert_config.json").read_bytes())
    manifest = Manifest(
        name=name,
        dimensions=config["hidden_size"],
        max_tokens=min(limits["max_seq_length"], config["max_position_embeddings"]),
        pools_first_token=pooling.get("pooling_mode_cls_token", False),
    )
    write_model(weights_file=source / "model.safetensors", config=config, target=target)
    copyfile(source / "tokenizer.json", target / "tokenizer.json")
    pieces_of(target)
    (target / "manifest.json").write_text(json.dumps(asdict(manifest)), encoding="utf-8")


class BertEncoder:
    """Runs a converted model. Safe to share between threads."""

    def __init__(self, folder: Path, *, threads: int) -> None:
        self._manifest = Manifest(**json.loads((folder / "manifest.json").read_bytes()))
        self.name = self._manifest.name
        self.dimensions = self._manifest.dimensions
        self._threads = threads

        self._tokenize = tokenizer_of(folder, max_tokens=self._manifest.max_tokens)

        # Most of the model is this table. Mapped, it is shared by all processes and read only where it is used.
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._word_scales = np.load(folder / "word_scales.npy")

        options = onnxruntime.SessionOptions()
        # With one thread a run there is no pool to spin. Several texts run side by side instead.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector a text. Texts are never batched: a batch shares its int8 scale, and so alters its members."""
        if len(texts) > 1 and self._threads > 1:
            with ThreadPoolExecutor(self._threads, thread_name_prefix="encoder") as pool:
                rows = list(pool.map(self._encode_one, texts))
        else:
            rows = [self._encode_one(text) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(len(texts), self.dimensions)

    def _encode_one(self, text: str) -> np.ndarray:
        text = _UNENCODABLE.sub(" ", text[: self._manifest.max_tokens * _CHARACTERS_PER_TOKEN])
        ids = self._tokenize(text)
        words = self._words[ids] * self._word_scales[ids]
        states = self._session.run(None, {"words": words[np.newaxis], "positions": np.arange(len(ids), dtype=np.int64)})
        tokens = states[0][0]
        vector = tokens[0] if self._manifest.pools_first_token else tokens.mean(axis=0)
        return vector / np.linalg.norm(vector)
