"""Where a socket's message enters its tenant."""

from collections.abc import Callable
from importlib import import_module
from types import SimpleNamespace
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied

from brainhub.tenants.actors import Actor
from brainhub.tenants.authentication import actor_for_member, actor_for_session
from brainhub.tenants.scope import tenant_scope

T = TypeVar("T")

FORBIDDEN = 4403  # A close code after which clients do not reconnect.


class ActorConsumer(AsyncJsonWebsocketConsumer):
    actor: Actor | None = None

    def identify(self) -> Actor | None:
        """Reads the session anew, so that signing out or losing a role holds on an open socket too."""
        session = import_module(settings.SESSION_ENGINE).SessionStore(self.scope["session"].session_key)
        request: Any = SimpleNamespace(session=session)
        user = get_user(request)
        if self.actor and user.is_authenticated:
            # The page stays in its workspace when another tab switches.
            return actor_for_member(user_id=user.pk, tenant_id=self.actor.tenant_id)
        return actor_for_session(user, session)

    async def as_actor(self, action: Callable[[Actor], T]) -> T:
        """Runs blocking code in the actor's tenant, in a thread that no other socket waits for."""

        def run() -> T:
            if not (actor := self.identify()):
                raise PermissionDenied
            self.actor = actor
            with tenant_scope(actor.tenant_id):
                return action(actor)

        return await database_sync_to_async(run, thread_sensitive=False)()
