"""Who may talk to an avatar, and the consent of the person whom it replicates."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from avatars.profiles.models import Avatar, new_link_token
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.models import ApiKey, User


@transaction.atomic
def avatar_publish(
    *,
    actor: Actor,
    avatar: Avatar,
    visibility: str | None = None,
    replica_of: str | None = None,
    consent: bool | None = None,
) -> Avatar:
    """Changes what is given. `consent` says that the person named in `replica_of` has agreed."""
    actor.require(Ability.BUILD)
    avatar.refresh_from_db(from_queryset=Avatar.objects.select_for_update(no_key=True))
    before = avatar.visibility
    avatar.visibility = visibility or before

    # One person's consent does not pass to another.
    if consent is False or replica_of not in {None, avatar.replica_of}:
        if avatar.consent_at:
            emit("avatar.consent_withdrawn", subject=avatar, actor=actor, name=avatar.name)
        avatar.consent_at, avatar.consent_recorded_by = None, ""
    if replica_of is not None:
        avatar.replica_of = replica_of
    if consent and avatar.replica_of and not avatar.consent_at:
        avatar.consent_at, avatar.consent_recorded_by = timezone.now(), _name_of(actor)
        emit("avatar.consent_recorded", subject=avatar, actor=actor, name=avatar.name)

    if avatar.visibility != Avatar.Visibility.DRAFT and avatar.replica_of and not avatar.consent_at:
        refusal = _("A replica of %(person)s stays a draft until you confirm that they have agreed.")
        raise ValidationError({"consent": refusal % {"person": avatar.replica_of}})
    avatar.save(update_fields=["visibility", "replica_of", "consent_at", "consent_recorded_by"])
    if avatar.visibility != before:
        kind = "avatar.unpublished" if avatar.visibility == Avatar.Visibility.DRAFT else "avatar.published"
        emit(kind, subject=avatar, actor=actor, name=avatar.name, visibility=avatar.visibility)
    return avatar


@transaction.atomic
def avatar_renew_link(*, actor: Actor, avatar: Avatar) -> Avatar:
    """The old public link stops working."""
    actor.require(Ability.BUILD)
    avatar.link_token = new_link_token()
    avatar.save(update_fields=["link_token"])
    emit("avatar.link_renewed", subject=avatar, actor=actor, name=avatar.name)
    return avatar


def _name_of(actor: Actor) -> str:
    # Kept as text, because the record must outlive the account or the key.
    if actor.user_id:
        return User.objects.get(pk=actor.user_id).email
    return ApiKey.objects.get(pk=actor.key_id).name if actor.key_id else ""
