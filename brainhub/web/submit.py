"""Joins a form or a button to a service."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form that was sent with nothing in it."""
    return request.POST if request.method == "POST" else None


@contextmanager
def errors_into(form: BaseForm, *, atomic: bool = True) -> Iterator[None]:
    """If a service refuses, undoes the block and shows the reason in the form, beside its field where it has one."""
    try:
        with transaction.atomic() if atomic else nullcontext():
            yield
    except ValidationError as refusal:
        for field, errors in refusal.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))


@contextmanager
def errors_as_toasts(request: HttpRequest) -> Iterator[None]:
    """For a button with no form in which to show why a service refused."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
