"""Changes of character, by an admin or on a proposal."""

from copy import copy
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.character.models import Character, Proposal
from avatars.character.models.character import SETTINGS
from avatars.character.selectors import character_of, character_of_mind
from avatars.character.validation import changes_checked
from avatars.character.voice import voices_of
from avatars.profiles.models import Avatar
from brainhub.brain.minds import brain_get
from brainhub.brain.models import Mind
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock


def character_changed(character: Character, changes: Any) -> Character:
    """A copy with the changes, which are checked. Nothing is saved."""
    changed, checked = copy(character), changes_checked(changes)
    for name, value in checked.items():
        setattr(changed, name, value)
    if checked.get("inherits"):
        brain = Character.objects.filter(mind__domain=None).exclude(mind=character.mind_id).first() or Character()
        for name in SETTINGS:
            setattr(changed, name, getattr(brain, name))
    elif any(getattr(changed, name) != getattr(character, name) for name in SETTINGS):
        changed.inherits = False
    if changed.samples != character.samples:
        changed.voice = voices_of(changed.samples)
    changed.is_plain = character.is_plain and changed.inherits and not (changed.samples or changed.stories)
    return changed


def character_update(*, actor: Actor, avatar: Avatar, **changes: Any) -> Character:
    return _update(actor, avatar.mind, changes)


def brain_character_update(*, actor: Actor, **changes: Any) -> Character:
    """Avatars that have set no trait or dial follow it."""
    if changes.keys() - set(SETTINGS):
        raise ValidationError(_("The central brain has only traits and dials."))
    return _update(actor, brain_get(), changes)


@transaction.atomic
def story_add(*, actor: Actor, avatar: Avatar, **story: Any) -> Character:
    """Takes the place of any story with the same title."""
    tenant_lock("character")
    others = [each for each in character_of(avatar).stories if each["title"] != story["title"]]
    return character_update(actor=actor, avatar=avatar, stories=[*others, story])


@transaction.atomic
def story_delete(*, actor: Actor, avatar: Avatar, title: str) -> Character:
    tenant_lock("character")
    others = [each for each in character_of(avatar).stories if each["title"] != title]
    return character_update(actor=actor, avatar=avatar, stories=others)


def character_export(avatar: Avatar) -> dict[str, Any]:
    """Inherited traits are written out, since another tenant has another brain."""
    character = character_of(avatar)
    return {name: getattr(character, name) for name in (*SETTINGS, "samples", "stories")}


def character_import(*, actor: Actor, avatar: Avatar, data: Any) -> Character:
    return _update(actor, avatar.mind, data)


@transaction.atomic
def proposal_decide(*, actor: Actor, proposal: Proposal, accept: bool) -> Proposal:
    """An accepted step is taken from where the setting stands now."""
    _require(actor, proposal.mind)
    tenant_lock("character")
    proposal = get_object_or_404(Proposal.objects, pk=proposal.pk)
    if proposal.status != Proposal.Status.WAITING:
        raise ValidationError(_("This proposal has been decided already."))
    if accept:
        now = getattr(character_of_mind(proposal.mind_id), proposal.setting)
        _update(actor, proposal.mind, {proposal.setting: round(min(1, max(0, now + proposal.step)), 2)})
    proposal.status = Proposal.Status.ACCEPTED if accept else Proposal.Status.DECLINED
    proposal.decided_at = timezone.now()
    proposal.save()
    emit("character.decided", subject=proposal.mind, actor=actor, name=proposal.mind.name, status=proposal.status)
    return proposal


def _require(actor: Actor, mind: Mind) -> None:
    actor.require(Ability.BUILD)
    if actor.avatar_id and actor.avatar_id != mind.pk:
        raise PermissionDenied


@transaction.atomic
def _update(actor: Actor, mind: Mind, changes: Any) -> Character:
    _require(actor, mind)
    tenant_lock("character")
    character = character_changed(character_of_mind(mind.pk), changes)
    if not character.is_plain:
        character.save()
        emit("character.changed", subject=mind, actor=actor, name=mind.name)
    return character
