from django.dispatch import Signal

# Sent with `collection_id`, inside the transaction that changes what a collection can answer.
collection_changed = Signal()

# These two are sent with the document's row locked, and before `collection_changed`, which locks the readers' minds.
# With `document` and its `passages`, in the transaction that makes it ready. They are saved, but not yet indexed.
document_understood = Signal()
# With `document`, in the transaction that deletes it.
document_leaving = Signal()

# What hears `document_understood` takes this lock first of all, so whoever sends both signals takes it before either.
NOTICING_LOCK = "noticing"
