"""Joins a form to a service."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BaseForm


@contextmanager
def errors_into(form: BaseForm) -> Iterator[None]:
    """If a service refuses, undoes the block and shows the reason in the form, beside its field where it has one."""
    try:
        with transaction.atomic():
            yield
    except ValidationError as refusal:
        for field, errors in refusal.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))
