"""What the tenant's documents take of its plan."""

from django.db.models import Sum

from knowledge.library.models import Document


def bytes_stored() -> int:
    return Document.objects.aggregate(all=Sum("size", default=0))["all"]
