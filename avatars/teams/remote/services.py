import re
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from avatars.teams.models import Agent
from avatars.teams.remote.wording import fault_text
from brainhub.net import BadStatus, FetchError, parse_url
from brainhub.providers.sealing import seal, unseal
from brainhub.providers.services import address_checked
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit
from brainhub.tenants.scope import tenant_lock

MAX_AGENTS = 100
MAX_KEY = 4000


@sensitive_variables("key")
def agent_save(*, actor: Actor, agent: Agent | None = None, url: str = "", key: str | None = None) -> Agent:
    """Adds an agent or changes one, and reads its card. With no `key`, the saved one stays for the same address."""
    actor.require_tenant_wide(Ability.MANAGE)
    url = address_checked(url or (agent.url if agent else ""))
    if key is None:
        key = unseal(agent.sealed_key, url=url) if agent else ""
    if key is None:
        raise ValidationError({"key": _("Enter the key again. A saved one works only for the address that it had.")})
    if not re.fullmatch("[!-~]*", key):
        raise ValidationError({"key": _("A key holds only Latin letters, digits and punctuation, with no spaces.")})
    fields = {**_card(url, key), "url": url, "sealed_key": seal(key, url=url)}
    with transaction.atomic():
        tenant_lock("agents")
        if not agent and Agent.objects.count() >= MAX_AGENTS:
            raise ValidationError(_("A workspace can have up to %(count)d outside agents.") % {"count": MAX_AGENTS})
        agent = get_object_or_404(Agent, pk=agent.pk) if agent else Agent()
        if agent.endpoint != fields["endpoint"]:
            agent.threads.all().delete()  # Their ids mean nothing elsewhere.
        for name, value in fields.items():
            setattr(agent, name, value)
        agent.save()
        emit("agent.saved", subject=agent, actor=actor, name=agent.name)
    return agent


@transaction.atomic
def agent_remove(*, actor: Actor, agent: Agent) -> None:
    """It leaves every team."""
    actor.require_tenant_wide(Ability.MANAGE)
    tenant_lock("agents")
    emit("agent.removed", subject=agent, actor=actor, name=agent.name)
    agent.delete()


@sensitive_variables("key")
def _card(url: str, key: str) -> dict[str, Any]:
    from avatars.teams.remote import wire

    try:
        card = wire.read_card(url, key=key)
    except FetchError as error:
        causes = [_("The agent's card could not be read."), fault_text(error)]
        if not key and isinstance(error, BadStatus) and error.status == 404:
            causes.append(_("Check the address. Some agents show their card only to someone with a key."))
        raise ValidationError({"url": causes}) from None
    try:
        endpoint, given = parse_url(address_checked(card["endpoint"])), parse_url(url)
    except ValidationError as error:
        raise ValidationError({"url": [_("The card gives an address that cannot be used."), *error.messages]}) from None
    if key and (endpoint.scheme, endpoint.netloc) != (given.scheme, given.netloc):
        refusal = _("The card gives another server, %(server)s, and the key is not sent there. Enter that address.")
        raise ValidationError({"url": refusal % {"server": f"{endpoint.scheme}://{endpoint.netloc.decode()}"}})
    return card
