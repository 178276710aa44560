"""More rows of every kind, made by copying those that the tenant has."""

from contextlib import suppress
from copy import copy
from datetime import date, timedelta
from itertools import count
from uuid import UUID, uuid4

from django.apps import apps
from django.db import IntegrityError, models, transaction

from brainhub.brain.models import Holding
from brainhub.tenants.models import TenantModel, User

# What the product keeps true of its rows, though no constraint says so.
UNLIKE_THE_ORIGINAL = {"library.Passage": {"position": 1000}, "character.Proposal": {"setting": "hostility"}}
NEVER_WITHOUT = {"brain.Insight": "versions"}

_numbers = count(1000)


def tenant_models():
    return [model for model in apps.get_models() if issubclass(model, TenantModel) and not model._meta.is_composite_pk]


def copy_every_row():
    """Each copy has its original's parents, but for one at a time where the two would clash."""
    for row in [row for model in tenant_models() for row in model._base_manager.all()]:
        parents = {field for fields in _unique(row) if _all_parents(fields) for field in fields if not field.unique}
        if isinstance(row, Holding) and row.is_own:
            parents.remove(row._meta.get_field("mind"))  # Any other mind would need a transfer.
        for parent in parents or [None]:
            with suppress(IntegrityError), transaction.atomic():  # A tenant has only one of some things.
                _copy(row, **({parent.name: _another(row, parent)} if parent else {}))


def _copy(row, came_from=None, **changes):
    """With all that belongs to it alone."""
    twin, meta = copy(row), row._meta
    changes |= UNLIKE_THE_ORIGINAL.get(meta.label, {})
    if not meta.pk.is_relation:
        twin.pk = meta.pk.get_default()
    for fields in _unique(row):
        if fields and not any(field.name in changes for field in fields):
            field = min(reversed(fields), key=lambda field: (field.is_relation, bool(field.choices)))
            changes[field.name] = _another(row, field)
    for name, value in changes.items():
        setattr(twin, name, value)
    type(row)._base_manager.bulk_create([twin])
    for relation in meta.related_objects:
        if relation.name == NEVER_WITHOUT.get(meta.label) or (relation.one_to_one and relation.field != came_from):
            for part in relation.related_model._base_manager.filter(**{relation.field.name: row}):
                _copy(part, **{relation.field.name: twin})
    return twin


def _unique(row):
    meta = row._meta
    groups = [[field.name] for field in meta.fields if field.unique and (field.is_relation or not field.primary_key)]
    for rule in meta.constraints:
        if isinstance(rule, models.UniqueConstraint):
            groups.append(rule.fields or models.Q(*rule.expressions).referenced_base_fields)
    return [[meta.get_field(name) for name in names if name != "tenant"] for names in groups]


def _all_parents(fields):
    return all(field.is_relation for field in fields)


def _another(row, field):
    number = next(_numbers)
    match value := getattr(row, field.name):
        case User():
            return User.objects.create(email=f"member{number}@example.com")
        case models.Model():
            return _copy(value, came_from=field)
        case UUID():
            return uuid4()
        case date():
            return value - timedelta(days=number % 20 + 1)
        case int():
            return value + number
        case str() if not field.choices:
            return f"{value}{number}"[-(field.max_length or 0) :]
    return value
