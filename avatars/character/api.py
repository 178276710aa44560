from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from avatars.character import services
from avatars.character.models import Character, Proposal
from avatars.character.models.character import SETTINGS
from avatars.character.selectors import character_of, character_of_mind, proposal_list
from avatars.character.validation import CharacterChangesSerializer, StorySerializer
from avatars.profiles.selectors import INSIDERS, avatar_get
from brainhub.brain.minds import brain_get
from brainhub.tenants.access import Endpoint
from brainhub.web.schema import lists


class TraitsSerializer(serializers.ModelSerializer):
    class Meta:
        model = Character
        fields = SETTINGS


class VoiceSerializer(serializers.Serializer):
    opener = serializers.CharField()
    sign_off = serializers.CharField()
    formality = serializers.FloatField()
    sentence_words = serializers.FloatField()
    exclaiming = serializers.FloatField()


class CharacterSerializer(serializers.ModelSerializer):
    voice = serializers.DictField(child=VoiceSerializer(), help_text="Measured from the samples, by language.")
    stories = StorySerializer(many=True)

    class Meta:
        model = Character
        fields = [*SETTINGS, "inherits", "samples", "voice", "stories"]


class CharacterProposalSerializer(serializers.ModelSerializer):
    mind = serializers.UUIDField(source="mind_id", help_text="An avatar's id, or the central brain's.")
    status = serializers.CharField(help_text="waiting, accepted or declined.")
    evidence = serializers.CharField()

    class Meta:
        model = Proposal
        fields = ["id", "mind", "setting", "step", "evidence", "judged", "rejected", "status", "created_at"]


class ProposalDecisionSerializer(serializers.Serializer):
    accept = serializers.BooleanField()


class CharacterDetail(Endpoint):
    @extend_schema(responses=CharacterSerializer)
    def get(self, request: Request, avatar_id: UUID) -> Response:
        """The avatar's traits, dials, voice and stories."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        self.actor.require(*INSIDERS)
        return self.reply(character_of(avatar), CharacterSerializer)

    @extend_schema(request=CharacterChangesSerializer, responses=CharacterSerializer)
    def patch(self, request: Request, avatar_id: UUID) -> Response:
        """Change some of them. A list takes the place of the whole list."""
        avatar = avatar_get(actor=self.actor, avatar_id=avatar_id)
        changed = services.character_import(actor=self.actor, avatar=avatar, data=request.data)
        return self.reply(changed, CharacterSerializer)


class BrainCharacter(Endpoint):
    @extend_schema(responses=TraitsSerializer)
    def get(self, request: Request) -> Response:
        """The central brain's traits and dials. Avatars that have set none inherit them."""
        self.actor.require(*INSIDERS)
        return self.reply(character_of_mind(brain_get().pk), TraitsSerializer)

    @extend_schema(request=TraitsSerializer, responses=TraitsSerializer)
    def patch(self, request: Request) -> Response:
        """Change some of them."""
        changed = services.brain_character_update(actor=self.actor, **self.valid(TraitsSerializer))
        return self.reply(changed, TraitsSerializer)


class Proposals(Endpoint):
    @lists(CharacterProposalSerializer)
    def get(self, request: Request) -> Response:
        """Changes of personality that feedback has proposed, newest first."""
        return self.page(proposal_list(actor=self.actor), CharacterProposalSerializer, order="-created_at")


class ProposalDecision(Endpoint):
    @extend_schema(request=ProposalDecisionSerializer, responses=CharacterProposalSerializer)
    def post(self, request: Request, proposal_id: UUID) -> Response:
        """Accept or decline one."""
        proposal = get_object_or_404(proposal_list(actor=self.actor), pk=proposal_id)
        decided = services.proposal_decide(
            actor=self.actor, proposal=proposal, **self.valid(ProposalDecisionSerializer)
        )
        return self.reply(decided, CharacterProposalSerializer)
