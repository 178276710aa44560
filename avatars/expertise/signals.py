from django.dispatch import Signal

# Sent inside the transaction, with `consultation`, where the expert's decision is news to its user.
consultation_decided = Signal()
