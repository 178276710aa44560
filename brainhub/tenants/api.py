from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.tenants import selectors, services
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability, Role
from brainhub.tenants.models import ApiKey, Invitation, Membership, Tenant
from brainhub.tenants.services.invitations import DEFAULT_DAYS, MAX_DAYS
from brainhub.web.schema import lists


class TenantSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tenant
        fields = ["id", "name", "visitor_rate", "created_at"]


class NewTenantSerializer(serializers.Serializer):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=200)
    api_key = serializers.CharField(read_only=True, help_text="Shown only here.")


class MemberSerializer(serializers.ModelSerializer):
    email = serializers.EmailField(source="user.email", read_only=True)
    name = serializers.CharField(source="user.name", read_only=True)

    class Meta:
        model = Membership
        fields = ["id", "user", "email", "name", "role", "created_at"]
        read_only_fields = ["user"]


class InvitationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "email", "role", "expires_at", "created_at"]


class NewInvitationSerializer(serializers.Serializer):
    id = serializers.UUIDField(read_only=True)
    email = serializers.EmailField(max_length=254)
    role = serializers.ChoiceField(Role.choices, default=Role.MEMBER.value)
    days = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, default=DEFAULT_DAYS, write_only=True)
    expires_at = serializers.DateTimeField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    link = serializers.URLField(read_only=True, help_text="Shown only here.")
    mailed = serializers.BooleanField(read_only=True, help_text="If not, pass the link on yourself.")


class KeySerializer(serializers.ModelSerializer):
    scopes = serializers.ListField(child=serializers.ChoiceField(Ability.choices), allow_empty=False, max_length=100)
    avatar = serializers.UUIDField(source="avatar_id", required=False, allow_null=True, help_text="Limits the key.")

    class Meta:
        model = ApiKey
        fields = ["id", "name", "prefix", "scopes", "avatar", "rate", "last_used_at", "revoked_at", "created_at"]
        read_only_fields = ["last_used_at", "revoked_at"]


class NewKeySerializer(KeySerializer):
    api_key = serializers.CharField(read_only=True, help_text="Shown only here.")

    class Meta(KeySerializer.Meta):
        fields = [*KeySerializer.Meta.fields, "api_key"]


@extend_schema(tags=["workspace"])
class CurrentTenant(Endpoint):
    @extend_schema(responses=TenantSerializer)
    def get(self, request: Request) -> Response:
        """The workspace that this key belongs to."""
        return Response(TenantSerializer(selectors.tenant_get(actor=self.actor)).data)

    @extend_schema(request=TenantSerializer, responses=TenantSerializer)
    def patch(self, request: Request) -> Response:
        """Rename the workspace, or set how many questions a minute each visitor may ask."""
        self.actor.require_tenant_wide(Ability.MANAGE)
        changes = self.valid(TenantSerializer, partial=True)
        if "name" in changes:
            services.tenant_rename(actor=self.actor, name=changes["name"])
        if "visitor_rate" in changes:
            services.tenant_limit_visitors(actor=self.actor, visitor_rate=changes["visitor_rate"])
        return self.get(request)


@extend_schema(tags=["workspace"])
class Tenants(Endpoint):
    @extend_schema(request=NewTenantSerializer, responses={201: NewTenantSerializer})
    def post(self, request: Request) -> Response:
        """Create a workspace with the same owners as this one. Its first key has this key's scopes."""
        tenant, secret = services.tenant_create_beside(actor=self.actor, **self.valid(NewTenantSerializer))
        return Response({"id": tenant.pk, "name": tenant.name, "api_key": secret}, status=201)


@extend_schema(tags=["workspace"])
class Members(Endpoint):
    @lists(MemberSerializer)
    def get(self, request: Request) -> Response:
        """The workspace's members, in the order in which they joined."""
        return self.page(selectors.member_list(actor=self.actor), MemberSerializer)


@extend_schema(tags=["workspace"])
class MemberDetail(Endpoint):
    @extend_schema(request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, member_id: UUID) -> Response:
        """Change a member's role. The key must hold all the role's scopes, and cannot make or change an owner."""
        member = get_object_or_404(selectors.member_list(actor=self.actor), pk=member_id)
        member = services.member_change_role(actor=self.actor, member_id=member.pk, **self.valid(MemberSerializer))
        return Response(MemberSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, member_id: UUID) -> Response:
        """Remove a member who is not an owner."""
        services.member_remove(actor=self.actor, member_id=member_id)
        return Response(status=204)


@extend_schema(tags=["workspace"])
class Invitations(Endpoint):
    @lists(InvitationSerializer)
    def get(self, request: Request) -> Response:
        """Invitations that have not been accepted."""
        return self.page(selectors.invitation_list(actor=self.actor), InvitationSerializer)

    @extend_schema(request=NewInvitationSerializer, responses={201: NewInvitationSerializer})
    def post(self, request: Request) -> Response:
        """Invite someone. The key must hold all the role's scopes, and cannot invite an owner."""
        issued = services.invitation_create(actor=self.actor, **self.valid(NewInvitationSerializer))
        invitation = InvitationSerializer(issued.invitation).data
        return Response({**invitation, "link": issued.link, "mailed": issued.mailed}, status=201)


@extend_schema(tags=["workspace"])
class InvitationDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: UUID) -> Response:
        """Revoke an invitation."""
        services.invitation_revoke(actor=self.actor, invitation_id=invitation_id)
        return Response(status=204)


@extend_schema(tags=["workspace"])
class Keys(Endpoint):
    @lists(KeySerializer)
    def get(self, request: Request) -> Response:
        """API keys, the revoked among them."""
        return self.page(selectors.key_list(actor=self.actor), KeySerializer)

    @extend_schema(request=NewKeySerializer, responses={201: NewKeySerializer})
    def post(self, request: Request) -> Response:
        """Create a key, with no more scopes than this one has."""
        key, secret = services.key_create(actor=self.actor, **self.valid(NewKeySerializer))
        return Response({**KeySerializer(key).data, "api_key": secret}, status=201)


@extend_schema(tags=["workspace"])
class KeyDetail(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, key_id: UUID) -> Response:
        """Revoke a key. Harmless to repeat."""
        services.key_revoke(actor=self.actor, key_id=key_id)
        return Response(status=204)
