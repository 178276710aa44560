import re
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from brainhub.language.llm import Cancelled, Fault, ProviderError
from brainhub.net import BadAddress, PrivateAddress, Unreachable, check_url, parse_url
from brainhub.providers.calling import Line, installation_line, line_in_force
from brainhub.providers.models import Provider
from brainhub.providers.sealing import seal
from brainhub.providers.wording import FAULTS
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

MAX_URL = 500
MAX_MODEL = 200
MAX_KEY = 4000


@dataclass(frozen=True, slots=True)
class Trial:
    ok: bool
    fault: Fault | None
    detail: str


def has_provider() -> bool:
    return installation_line() is not None or Provider.objects.exists()


def complete(*, purpose: str, system: str, user: str, max_tokens: int = 400) -> str | None:
    """The model's reply. None where there is no model, it fails or it is cut short. Never call it in a transaction."""
    line = line_in_force()
    if line is None or line.is_resting():
        return None
    try:
        reply = line.call(purpose=purpose, system=system, user=user, max_tokens=max_tokens)
    except (ProviderError, Cancelled):
        return None
    return None if reply.is_cut_short else reply.text


@sensitive_variables("key")
def provider_save(*, actor: Actor, url: str, model: str, key: str | None = None) -> Provider:
    """With no `key`, the saved one stays, but only for the same address. An empty one means that none is needed."""
    actor.require_tenant_wide(Ability.MANAGE)
    url = _checked(url)
    if key and not re.fullmatch("[!-~]+", key):
        raise ValidationError({"key": _("A key holds only Latin letters, digits and punctuation, with no spaces.")})
    with transaction.atomic():
        tenant_lock("provider")
        provider = Provider.objects.first() or Provider()
        if key is not None:
            provider.sealed_key = seal(key, url=url)
        elif provider.sealed_key and provider.url != url:
            raise ValidationError({"key": _("The saved key is not sent to a new address. Enter the key again.")})
        provider.url, provider.model = url, model
        provider.save()
        emit("provider.saved", subject=provider, actor=actor, name=model)
    Line(provider).wake()
    return provider


@transaction.atomic
def provider_remove(*, actor: Actor) -> None:
    actor.require_tenant_wide(Ability.MANAGE)
    tenant_lock("provider")
    if provider := Provider.objects.first():
        emit("provider.removed", subject=provider, actor=actor, name=provider.model)
        provider.delete()


def provider_test(*, actor: Actor) -> Trial:
    """Makes one small call to the provider in force, even while it is being left alone."""
    actor.require_tenant_wide(Ability.MANAGE)
    if (line := line_in_force()) is None:
        raise ValidationError(_("No language model is set."))
    try:
        line.call(purpose="test", system="Reply with one word.", user="Say OK.", max_tokens=400)
    except ProviderError as error:
        return Trial(False, error.fault, str(FAULTS[error.fault]))
    line.wake()
    return Trial(True, None, _("The connection works: %(model)s replied.") % {"model": line.model})


def _checked(url: str) -> str:
    url = url.strip().rstrip("/").removesuffix("/chat/completions")
    if re.search(r"[?#\s]", url):
        raise ValidationError({"url": _("Give the address without a password, a query or spaces.")})
    return address_checked(url)


def address_checked(url: str) -> str:
    """For the field `url` of anything that a tenant has the server call."""
    try:
        if parse_url(url).userinfo or re.search(r"\s", url):
            raise ValidationError({"url": _("Give the address without a password or spaces.")})
        check_url(url, allow_private=settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES)
    except PrivateAddress:
        raise ValidationError({"url": FAULTS[Fault.ADDRESS]}) from None
    except BadAddress:
        raise ValidationError({"url": _("Give a whole address that begins with http:// or https://.")}) from None
    except Unreachable:
        raise ValidationError({"url": _("No server of that name was found.")}) from None
    return url
