"""The peer, in its own environment: Haystack's usual hybrid pipeline on pgvector, behind a thin web server.

Its arguments are a port and the folder of the prepared encoder. PG_CONN_STR names the database.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI
from haystack import Document, Pipeline, component
from haystack.components.joiners import DocumentJoiner
from haystack.components.preprocessors import DocumentSplitter
from haystack.components.writers import DocumentWriter
from haystack_integrations.components.retrievers.pgvector import PgvectorEmbeddingRetriever, PgvectorKeywordRetriever
from haystack_integrations.document_stores.pgvector import PgvectorDocumentStore

from brainhub.language.bert import BertEncoder  # It imports nothing else of Brainhub but its tokenizer.

WORDS_A_PIECE = 80  # About what the encoder reads of a text, so that the peer too encodes every word.
HITS = 10

encoder = BertEncoder(Path(sys.argv[2]), threads=min(4, os.cpu_count() or 1))


@component
class TextEmbedder:
    @component.output_types(embedding=list[float])
    def run(self, text: str) -> dict[str, Any]:
        return {"embedding": encoder.encode([text])[0].tolist()}


@component
class DocumentEmbedder:
    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, Any]:
        pairs = zip(documents, encoder.encode([each.content for each in documents]), strict=True)
        return {"documents": [replace(each, embedding=vector.tolist()) for each, vector in pairs]}


store = PgvectorDocumentStore(create_extension=False, embedding_dimension=encoder.dimensions, recreate_table=True)

intake = Pipeline()
intake.add_component("split", DocumentSplitter(split_by="word", split_length=WORDS_A_PIECE))
intake.add_component("embed", DocumentEmbedder())
intake.add_component("write", DocumentWriter(store))
intake.connect("split", "embed")
intake.connect("embed", "write")

hybrid = Pipeline()
hybrid.add_component("embed", TextEmbedder())
hybrid.add_component("meaning", PgvectorEmbeddingRetriever(document_store=store, top_k=HITS))
hybrid.add_component("words", PgvectorKeywordRetriever(document_store=store, top_k=HITS))
hybrid.add_component("join", DocumentJoiner(join_mode="reciprocal_rank_fusion", top_k=HITS))
hybrid.connect("embed.embedding", "meaning.query_embedding")
hybrid.connect("meaning", "join")
hybrid.connect("words", "join")

app = FastAPI()


@app.post("/documents")
def add(rows: list[dict[str, Any]]) -> None:
    intake.run({"split": {"documents": [Document(content=row["text"], meta={"name": row["id"]}) for row in rows]}})


@app.post("/search")
def search(queries: list[str]) -> list[list[dict[str, Any]]]:
    runs = (hybrid.run({"embed": {"text": query}, "words": {"query": query}}) for query in queries)
    return [[{"id": hit.meta["name"], "text": hit.content} for hit in run["join"]["documents"]] for run in runs]


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
