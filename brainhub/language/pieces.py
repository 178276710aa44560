"""Turns text into a model's token ids."""

import base64
import json
from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

PIECES = "pieces.model"
NO_PIECES = b""  # The file is empty where the tokenizer is of another kind.

Tokenize = Callable[[str], list[int]]

_SPECIAL = ("<s>", "<pad>", "</s>", "<unk>")
_SPLITTERS = ["WhitespaceSplit", "Metaspace"]


def tokenizer_of(folder: Path, *, max_tokens: int) -> Tokenize:
    """SentencePiece runs a multilingual vocabulary in a fifth of the memory that `tokenizers` takes for it."""
    if pieces := pieces_of(folder):
        from sentencepiece import SentencePieceProcessor

        processor = SentencePieceProcessor(model_proto=pieces)
        start, end = processor.bos_id(), processor.eos_id()
        return lambda text: [start, *processor.encode(text)[: max_tokens - 2], end]

    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
    tokenizer.truncation = Truncation(max_length=max_tokens)
    tokenizer.padding = None
    compiled = tokenizer.compile()
    return lambda text: compiled.encode(text, encode_special_tokens=True).ids


def pieces_of(folder: Path) -> bytes:
    """Made once from tokenizer.json, and kept beside it where the folder can be written to."""
    if (path := folder / PIECES).is_file():
        return path.read_bytes()
    pieces = _convert(json.loads((folder / "tokenizer.json").read_bytes()))
    try:
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(pieces)
        Path(file.name).chmod(0o644)
        Path(file.name).replace(path)
    except OSError:
        pass
    return pieces


def _convert(tokenizer: dict[str, Any]) -> bytes:
    model, normalizer = tokenizer["model"], tokenizer.get("normalizer") or {}
    splitters = [each["type"] for each in (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", ())]
    if (model.get("type"), normalizer.get("type"), splitters) != ("Unigram", "Precompiled", _SPLITTERS):
        return NO_PIECES
    if tuple(piece for piece, _score in model["vocab"][:4]) != _SPECIAL:
        return NO_PIECES
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    proto, kinds = ModelProto(), ModelProto.SentencePiece
    controls = {each["content"] for each in tokenizer["added_tokens"]}
    for piece, score in model["vocab"]:
        kind = kinds.UNKNOWN if piece == "<unk>" else kinds.CONTROL if piece in controls else kinds.NORMAL
        proto.pieces.add(piece=piece, score=score, type=kind)
    proto.normalizer_spec.precompiled_charsmap = base64.b64decode(normalizer["precompiled_charsmap"])
    return proto.SerializeToString()
