"""An encoder at a provider that serves OpenAI's `/embeddings`."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import openai

from brainhub.language.encoders import EncoderUnavailable

TEXTS_A_REQUEST = 10  # Some providers take no more.
REQUESTS_AT_ONCE = 4
# Servers refuse a text that is too long for their model. This is about 500 tokens, in English or Chinese.
MAX_TEXT_BYTES = 1500
TIMEOUT_SECONDS = 15
RETRIES = 2


class ProviderEncoder:
    """Asks once for a vector as it is made, to learn their size. Safe to share between threads."""

    def __init__(self, *, url: str, model: str, key: str) -> None:
        self._model, self._key = model, key
        self._client = openai.OpenAI(
            base_url=url,
            api_key=key or "none",  # Left empty, the client would send OPENAI_API_KEY to whoever this is.
            timeout=TIMEOUT_SECONDS,
            max_retries=RETRIES,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        self.dimensions = self._request(["size"]).shape[1]
        # By the address too, since two servers may mean different models by one name.
        identity = f"{url.rstrip('/')} {model} {self.dimensions}"
        self.name = f"provider-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        batches = [texts[first : first + TEXTS_A_REQUEST] for first in range(0, len(texts), TEXTS_A_REQUEST)]
        with ThreadPoolExecutor(REQUESTS_AT_ONCE, thread_name_prefix="encoder") as pool:
            parts = list(pool.map(self._request, batches))
        if any(part.shape[1] != self.dimensions for part in parts):
            raise EncoderUnavailable("The encoder's provider has changed the size of its vectors. Restart Brainhub.")
        return np.concatenate([np.empty((0, self.dimensions), dtype=np.float32), *parts])

    def _request(self, texts: Sequence[str]) -> np.ndarray:
        try:
            reply = self._client.embeddings.create(
                model=self._model, input=[_sendable(text) for text in texts], encoding_format="float"
            )
            rows = [row.embedding for row in sorted(reply.data, key=lambda row: row.index or 0)]
            vectors = np.array(rows, dtype=np.float32)
        except openai.OpenAIError as error:
            raise self._unavailable(str(error)) from None  # The cause may quote the key.
        except (AttributeError, TypeError, ValueError) as error:
            raise self._unavailable("its reply holds no vectors") from error
        lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
        if lengths.shape != (len(texts), 1) or not (np.isfinite(lengths).all() and lengths.all()):
            raise self._unavailable("its reply does not hold one vector for each text")
        return vectors / lengths

    def _unavailable(self, cause: str) -> EncoderUnavailable:
        cause = cause.replace(self._key, "…") if self._key else cause
        return EncoderUnavailable(
            f"The provider does not encode with {self._model} ({cause[:300]}). "
            "Check BRAINHUB_ENCODER, BRAINHUB_ENCODER_URL and BRAINHUB_ENCODER_KEY."
        )


def _sendable(text: str) -> str:
    """Never empty, which providers refuse."""
    start = text[:MAX_TEXT_BYTES].replace("\x00", " ").encode(errors="ignore")[:MAX_TEXT_BYTES]
    return start.decode(errors="ignore").strip() or "."
