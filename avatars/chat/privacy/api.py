import re
from uuid import UUID

from django.db import transaction
from django.http import Http404, JsonResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.chat.privacy.erasing import end_user_erase
from avatars.chat.privacy.exports import export_response
from avatars.chat.privacy.selectors import KEEPERS, episode_list, fact_list, partner_user, require_reach
from avatars.chat.privacy.serializers import (
    UserEpisodeSerializer,
    UserFactFilter,
    UserFactInput,
    UserFactSerializer,
    UserPreferencesSerializer,
)
from avatars.chat.privacy.services import episode_delete, fact_delete, fact_reword, preferences_update
from avatars.memory.models import Fact, Preferences
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability
from brainhub.tenants.end_users import end_user_for
from brainhub.tenants.models import EndUser
from brainhub.web.schema import lists

MAX_NAME = 255
_BENEATH = re.compile(r"/(?:facts?|episodes?|memory|memories|preferences?|export)(?:/|$)|/$")


class UserEndpoint(Endpoint):
    def end_user(self, name: str) -> EndUser:
        if not (end_user := partner_user(name)):
            raise Http404
        return end_user


class User(UserEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, user: str) -> Response:
        """Erase all that is known of this user. It is no error if nothing is."""
        self.actor.require(*KEEPERS, Ability.CHAT)
        if end_user := partner_user(user):
            end_user_erase(actor=self.actor, end_user=end_user)
        elif _BENEATH.search(user):
            raise Http404  # More likely a mistyped route beneath a user, which must not look like a success.
        return Response(status=204)


class UserExport(UserEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, user: str) -> JsonResponse:
        """All that is kept of this user."""
        return export_response(actor=self.actor, end_user=self.end_user(user))


class UserFacts(UserEndpoint):
    @lists(UserFactSerializer, filters=UserFactFilter)
    def get(self, request: Request, user: str) -> Response:
        """What holds of this user, newest first. `avatar` is set where an avatar keeps its own memory."""
        facts = fact_list(actor=self.actor, end_user=self.end_user(user))
        wanted = facts.filter(valid_until__isnull=not self.valid(UserFactFilter)["history"])
        return self.page(wanted, UserFactSerializer, order="-valid_from")


class UserFact(UserEndpoint):
    def fact(self, user: str, fact_id: UUID) -> Fact:
        return get_object_or_404(fact_list(actor=self.actor, end_user=self.end_user(user)), pk=fact_id)

    @extend_schema(request=UserFactInput, responses=UserFactSerializer)
    def patch(self, request: Request, user: str, fact_id: UUID) -> Response:
        """Correct a fact. The reply is the fact that now holds."""
        fact = fact_reword(actor=self.actor, fact=self.fact(user, fact_id), **self.valid(UserFactInput))
        return self.reply(self.fact(user, fact.pk), UserFactSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, user: str, fact_id: UUID) -> Response:
        """Forget a fact."""
        fact_delete(actor=self.actor, fact=self.fact(user, fact_id))
        return Response(status=204)


class UserEpisodes(UserEndpoint):
    @lists(UserEpisodeSerializer)
    def get(self, request: Request, user: str) -> Response:
        """What is remembered as said, newest first."""
        episodes = episode_list(actor=self.actor, end_user=self.end_user(user))
        return self.page(episodes, UserEpisodeSerializer, order="-at")


class UserEpisode(UserEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, user: str, episode_id: UUID) -> Response:
        """Forget an episode, and the facts that rest on it alone."""
        episodes = episode_list(actor=self.actor, end_user=self.end_user(user))
        episode_delete(actor=self.actor, episode=get_object_or_404(episodes, pk=episode_id))
        return Response(status=204)


class UserPreferences(UserEndpoint):
    @extend_schema(responses=UserPreferencesSerializer)
    def get(self, request: Request, user: str) -> Response:
        """An end user's preferences."""
        end_user = self.end_user(user)
        require_reach(actor=self.actor, end_user=end_user)
        return self.reply(Preferences.of(end_user), UserPreferencesSerializer)

    @extend_schema(request=UserPreferencesSerializer, responses=UserPreferencesSerializer)
    @transaction.atomic
    def patch(self, request: Request, user: str) -> Response:
        """Change what is given. This may come before the user's first question."""
        changes = self.valid(UserPreferencesSerializer, partial=True)
        if not 0 < len(user := user.strip()) <= MAX_NAME or "\0" in user:
            raise Http404
        end_user = end_user_for(actor=self.actor, name=user)
        return self.reply(preferences_update(actor=self.actor, end_user=end_user, **changes), UserPreferencesSerializer)
