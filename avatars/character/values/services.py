"""Changes to what an avatar values."""

import math
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from avatars.character.models import Tenet
from avatars.character.values.names import key_of
from avatars.profiles.models import Avatar
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

MAX_TENETS = 2000
TEXTS, NUMBERS = ("kind", "thing", "other", "why"), ("worth", "delay_days", "likelihood")
FIELDS = (*TEXTS, *NUMBERS)


@transaction.atomic
def tenets_add(*, actor: Actor, avatar: Avatar, tenets: Sequence[Mapping[str, Any]]) -> list[Tenet]:
    """All or none. A tenet takes the place of an earlier one about the same things."""
    actor.require(Ability.BUILD)
    too_many = ValidationError(_("An avatar holds up to %(count)d values and links.") % {"count": MAX_TENETS})
    if len(tenets) > MAX_TENETS:
        raise too_many
    new = {tenet.key: tenet for tenet in (_tenet(avatar, given) for given in tenets)}
    known = Tenet.objects.filter(mind=avatar.mind_id)
    if len({*known.values_list("key", flat=True), *new}) > MAX_TENETS:
        raise too_many
    if new:
        Tenet.objects.bulk_create(
            new.values(), update_conflicts=True, unique_fields=["mind", "key"], update_fields=FIELDS
        )
        emit("values.changed", subject=avatar, actor=actor, name=avatar.name)
    return list(known.filter(key__in=new).order_by("created_at"))


@transaction.atomic
def tenet_delete(*, actor: Actor, avatar: Avatar, tenet: Tenet) -> None:
    actor.require(Ability.BUILD)
    emit("values.changed", subject=avatar, actor=actor, name=avatar.name)
    tenet.delete()


def values_export(avatar: Avatar) -> dict[str, Any]:
    return {"tenets": list(Tenet.objects.filter(mind=avatar.mind_id).order_by("created_at").values(*FIELDS))}


def values_import(*, actor: Actor, avatar: Avatar, data: object) -> None:
    """Adds what `values_export` gave."""
    tenets = data.get("tenets", []) if isinstance(data, dict) else None
    if not isinstance(tenets, list) or not all(isinstance(each, dict) for each in tenets):
        raise ValidationError(_("The values must be a list under “tenets”."))
    tenets_add(actor=actor, avatar=avatar, tenets=tenets)


def _tenet(avatar: Avatar, given: Mapping[str, Any]) -> Tenet:
    fields = {name: given[name] for name in FIELDS if given.get(name) is not None}
    for name, value in fields.items():
        if name in TEXTS and isinstance(value, str) and (line := " ".join(value.split())).isprintable():
            fields[name] = line
        elif name in TEXTS:
            raise ValidationError({name: _("This must be plain text.")})
        elif not (type(value) is int and value.bit_length() < 32) and not (
            type(value) is float and math.isfinite(value)
        ):
            raise ValidationError({name: _("This must be a number.")})
    tenet = Tenet(mind_id=avatar.mind_id, **fields)
    tenet.clean_fields(exclude={"tenant", "mind", "key"})
    if not (thing := key_of(tenet.thing)):
        raise ValidationError({"thing": _("Name the thing in words.")})
    if tenet.kind == Tenet.Kind.STANCE:
        if tenet.worth is None:
            raise ValidationError({"worth": _("A stance needs a worth from -1 to 1.")})
        tenet.other = ""
    elif key_of(tenet.other) in {"", thing}:
        raise ValidationError({"other": _("A link needs a second, different thing.")})
    else:
        tenet.worth = None
    # A thing has one usual name, and cannot both cause and prevent the same effect.
    kind = Tenet.Kind.CAUSES if tenet.kind == Tenet.Kind.PREVENTS else tenet.kind
    other = "" if tenet.kind == Tenet.Kind.NAME else key_of(tenet.other)
    tenet.key = sha256(f"{kind}|{thing}|{other}".encode()).hexdigest()
    return tenet
