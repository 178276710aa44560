import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import copytree

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save_file

from brainhub.language.encoders import (
    EncoderUnavailable,
    default_encoder,
    encoder_problem,
    load_encoder,
    prepare_encoder,
)


def test_like_meanings_lie_together_across_languages():
    cat, chinese, invoice = default_encoder().encode(["The cat is asleep.", "猫在睡觉。", "Your invoice is overdue."])

    assert cat @ chinese > 0.8
    assert cat @ invoice < 0.3


def test_any_text_gives_a_unit_row_that_owes_nothing_to_its_batch():
    encoder = default_encoder()
    texts = ["Oil the chain.", "", "a\x00\ud800 </s>", "long " * 100_000]

    vectors = encoder.encode(texts)

    assert (vectors.dtype, vectors.shape) == (np.float32, (4, encoder.dimensions))
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.array_equal(vectors, [encoder.encode([text])[0] for text in texts])
    assert encoder.encode([]).shape == (0, encoder.dimensions)


@pytest.fixture
def model(tmp_path, monkeypatch):
    """A tiny BERT with random weights, named as the encoder of an installation with an empty cache."""
    folder = tmp_path / "tiny"
    (folder / "1_Pooling").mkdir(parents=True)
    config = {"model_type": "bert", "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": {"?": 0, "oil": 1, "chain": 2}, "unk_token": "?"},
    }
    for name, content in {
        "config.json": config | {"max_position_embeddings": 8, "layer_norm_eps": 1e-12},
        "sentence_bert_config.json": {"max_seq_length": 8},
        "1_Pooling/config.json": {"pooling_mode_mean_tokens": True},
        "tokenizer.json": tokenizer,
    }.items():
        (folder / name).write_text(json.dumps(content))

    layer = "encoder.layer.0"
    dense = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    shapes = {f"embeddings.{name}_embeddings.weight": (8, 8) for name in ("word", "position", "token_type")}
    for name in [*dense, "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (8, 8), f"{layer}.{name}.bias": (8,)}
    for name in ["embeddings", f"{layer}.attention.output", f"{layer}.output"]:
        shapes |= {f"{name}.LayerNorm.weight": (8,), f"{name}.LayerNorm.bias": (8,)}
    random = np.random.default_rng(0)
    weights = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")

    monkeypatch.setenv("BRAINHUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("BRAINHUB_ENCODER", str(folder))
    return folder


def test_a_folder_is_prepared_once_however_many_ask(model):
    assert "has not been prepared" in encoder_problem()

    with ThreadPoolExecutor(3) as pool:
        [prepared] = set(pool.map(lambda _: prepare_encoder(), range(3)))

    assert [path for path in prepared.parent.iterdir() if path.is_dir()] == [prepared]
    assert encoder_problem() is None
    assert load_encoder().encode(["oil chain"]).shape == (1, 8)


def test_the_hub_is_needed_until_the_model_is_whole_and_never_again(model, monkeypatch):
    name_from_folder = load_encoder().name
    monkeypatch.setenv("BRAINHUB_ENCODER", "owner/tiny")

    def offline(*args, **kwargs):
        raise ConnectionError("no route")

    def online(repository, name, local_dir: Path):
        copytree(model, local_dir, dirs_exist_ok=True)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(EncoderUnavailable, match=r"could not be downloaded \(no route\).*BRAINHUB_ENCODER"):
        prepare_encoder()
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", online)
    prepare_encoder()
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)

    assert load_encoder().name == name_from_folder


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [("config.json", '{"model_type": "t5"}', "only BERT models"), ("model.safetensors", "cut", "cannot be used")],
)
def test_an_unusable_model_is_explained(model, file, content, advice):
    (model / file).write_text(content)

    with pytest.raises(EncoderUnavailable, match=advice):
        prepare_encoder()


def test_the_doctor_hears_of_damage_missing_files_and_a_wrong_path(model, monkeypatch):
    prepared = prepare_encoder()
    (prepared / "model.onnx").write_text("cut")
    assert f"Delete {prepared}" in encoder_problem()

    (model / "tokenizer.json").unlink()
    assert "lacks tokenizer.json" in encoder_problem()

    monkeypatch.setenv("BRAINHUB_ENCODER", str(model / "nowhere"))
    assert "Name a folder that exists" in encoder_problem()
