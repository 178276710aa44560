"""The peer, in its own environment: Mem0's open-source memory on its local store, with Brainhub's encoder.

Its arguments are the prepared encoder's folder and a folder for the store. It answers each line of JSON with another.
"""

import json
import os
import sys
import time
from pathlib import Path

from mem0 import Memory

from brainhub.language.bert import BertEncoder  # It imports nothing else of Brainhub but its tokenizer.

HITS = 10


class Embedder:
    def __init__(self, folder: Path) -> None:
        self.encoder = BertEncoder(folder, threads=min(4, os.cpu_count() or 1))
        self.known: dict[str, list[float]] = {}  # Intake is not timed, so it takes the vectors that Brainhub made.

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        if memory_action == "add" and text in self.known:
            return self.known[text]
        return self.encoder.encode([text])[0].tolist()


def main(embedder: Embedder, store: Path) -> None:
    # Mem0 insists on making these two clients. With `infer=False` and the embedder replaced, it calls neither.
    unused = {"provider": "openai", "config": {"api_key": "unused"}}
    qdrant = {"path": str(store / "qdrant"), "embedding_model_dims": embedder.encoder.dimensions}
    memory = Memory.from_config(
        {
            "llm": unused,
            "embedder": unused,
            "vector_store": {"provider": "qdrant", "config": qdrant},
            "history_db_path": str(store / "history.db"),
        }
    )
    memory.embedding_model, memory.llm = embedder, None
    for request in map(json.loads, sys.stdin):
        reply = None
        if "add" in request:
            for message_id, text, vector in request["add"]:
                embedder.known[text] = vector
                memory.add(text, user_id=request["user"], metadata={"message_id": message_id}, infer=False)
        else:
            start = time.perf_counter()
            results = memory.search(request["query"], filters={"user_id": request["user"]}, top_k=HITS)["results"]
            reply = [time.perf_counter() - start, [each["metadata"]["message_id"] for each in results]]
        sys.stdout.write(json.dumps(reply) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main(Embedder(Path(sys.argv[1])), Path(sys.argv[2]))
