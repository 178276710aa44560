from django.dispatch import Signal

# Sent with `collection_id`, inside the transaction that changes what a collection can answer.
collection_changed = Signal()
