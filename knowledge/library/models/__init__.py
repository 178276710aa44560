from knowledge.library.models.documents import Collection, Document, Passage, Source

__all__ = ["Collection", "Document", "Passage", "Source"]
