from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.language.llm import Fault
from brainhub.providers.selectors import USAGE_DAYS, provider_get, usage_list
from brainhub.providers.services import MAX_KEY, MAX_MODEL, MAX_URL, provider_remove, provider_save, provider_test
from brainhub.providers.wording import PRESETS
from brainhub.tenants.access import Endpoint
from brainhub.tenants.actors import Ability


class ProviderSerializer(serializers.Serializer):
    set_by = serializers.ChoiceField(["tenant", "installation"], allow_null=True)
    url = serializers.CharField(allow_null=True, help_text="Null for the installation's.")
    model = serializers.CharField(allow_null=True)
    has_key = serializers.BooleanField()
    resting = serializers.BooleanField(help_text="It failed a moment ago, and is being left alone.")


class ProviderInputSerializer(serializers.Serializer):
    url = serializers.CharField(max_length=MAX_URL)
    model = serializers.CharField(max_length=MAX_MODEL)
    key = serializers.CharField(
        max_length=MAX_KEY,
        required=False,
        allow_blank=True,
        help_text="Left out, the saved key is kept for the same `url`. Empty, it is removed.",
    )


class ProviderTrialSerializer(serializers.Serializer):
    ok = serializers.BooleanField()
    fault = serializers.ChoiceField([fault.value for fault in Fault], allow_null=True)
    detail = serializers.CharField()


class ProviderPresetSerializer(serializers.Serializer):
    name = serializers.CharField()
    url = serializers.CharField()
    model = serializers.CharField()


class ProviderPresetsSerializer(serializers.Serializer):
    presets = ProviderPresetSerializer(many=True)


class PurposeUsageSerializer(serializers.Serializer):
    purpose = serializers.CharField()
    calls = serializers.IntegerField()
    failures = serializers.IntegerField()
    estimates = serializers.IntegerField(help_text="Calls whose tokens the provider did not count.")
    prompt_tokens = serializers.IntegerField()
    completion_tokens = serializers.IntegerField()


class UsageFilter(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=3660, default=USAGE_DAYS)


class ProviderUsageSerializer(serializers.Serializer):
    days = serializers.IntegerField()
    purposes = PurposeUsageSerializer(many=True)


class CurrentProvider(Endpoint):
    @extend_schema(responses=ProviderSerializer)
    def get(self, request: Request) -> Response:
        """The language model in force."""
        return self.reply(provider_get(actor=self.actor), ProviderSerializer)

    @extend_schema(request=ProviderInputSerializer, responses=ProviderSerializer)
    def put(self, request: Request) -> Response:
        """Sets the workspace's own language model."""
        provider_save(actor=self.actor, **self.valid(ProviderInputSerializer))
        return self.get(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Removes the workspace's own language model, and its key."""
        provider_remove(actor=self.actor)
        return Response(status=204)


class ProviderTest(Endpoint):
    @extend_schema(request=None, responses=ProviderTrialSerializer)
    def post(self, request: Request) -> Response:
        """Makes one small call to the language model in force."""
        return self.reply(provider_test(actor=self.actor), ProviderTrialSerializer)


class ProviderPresets(Endpoint):
    @extend_schema(responses=ProviderPresetsSerializer)
    def get(self, request: Request) -> Response:
        """The addresses of well-known providers."""
        self.actor.require_tenant_wide(Ability.MANAGE)
        return self.reply({"presets": PRESETS}, ProviderPresetsSerializer)


class ProviderUsage(Endpoint):
    @extend_schema(parameters=[UsageFilter], responses=ProviderUsageSerializer)
    def get(self, request: Request) -> Response:
        """Calls and tokens, by purpose."""
        days = self.valid(UsageFilter)["days"]
        return self.reply({"days": days, "purposes": usage_list(actor=self.actor, days=days)}, ProviderUsageSerializer)
