from django.dispatch import Signal

# Sent with `end_user`, under the brain's lock and before any of their rows is deleted.
end_user_erasing = Signal()
