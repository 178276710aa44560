from brainhub.language import pieces
from brainhub.language.encoders import prepare_encoder

TEXTS = [
    "",
    "The ferry leaves pier 4 at 07:20.",
    "冷库温度应保持在零下18度。",
    "ＶＫ－３１２７ é\u200b 🧿🧿\n\tx",
    "long " * 300,
]


def test_both_tokenizers_give_the_same_ids_so_stored_vectors_stay_valid(monkeypatch):
    folder = prepare_encoder()
    light = pieces.tokenizer_of(folder, max_tokens=128)
    monkeypatch.setattr(pieces, "pieces_of", lambda folder: pieces.NO_PIECES)
    stock = pieces.tokenizer_of(folder, max_tokens=128)

    assert [light(text) for text in TEXTS] == [list(stock(text)) for text in TEXTS]
