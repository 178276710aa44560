from django.dispatch import Signal

# Sent inside the transaction, with `experience_ids`: the answers that a recalled lesson gave, and `correction`.
lesson_recalled = Signal()
