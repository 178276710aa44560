from rest_framework import serializers

from brainhub.hosting.services import PLAN_FIELDS
from brainhub.hosting.usage import DEFAULT_DAYS, MAX_DAYS
from brainhub.tenants.models import Plan, Tenant
from brainhub.web.api import IdField


class PlanSerializer(serializers.ModelSerializer):
    name = serializers.CharField(max_length=100)
    is_default = serializers.BooleanField(required=False, help_text="Given to those who sign up. At most one plan is.")

    class Meta:
        model = Plan
        fields = ["id", *PLAN_FIELDS, "created_at"]


class QuotaSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="`avatars`, `storage` (in bytes), `questions` or `tokens` (this month).")
    used = serializers.IntegerField()
    limit = serializers.IntegerField(allow_null=True)


class UsageDaySerializer(serializers.Serializer):
    day = serializers.DateField()
    questions = serializers.IntegerField()
    prompt_tokens = serializers.IntegerField()
    completion_tokens = serializers.IntegerField()


class UsageReportSerializer(serializers.Serializer):
    plan = PlanSerializer(allow_null=True)
    quotas = QuotaSerializer(many=True)
    days = UsageDaySerializer(many=True)


class PeriodFilter(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=MAX_DAYS, default=DEFAULT_DAYS, help_text="Ending today.")


class MonthFilter(serializers.Serializer):
    month = serializers.DateField(
        required=False, input_formats=["%Y-%m", "iso-8601"], help_text="`2026-03`, or any day of it. Else this month."
    )


class HostedTenantSerializer(serializers.ModelSerializer):
    plan = IdField(source="plan_id", allow_null=True, help_text="Null is no plan, and so no limits.")

    class Meta:
        model = Tenant
        fields = ["id", "name", "plan", "is_demo", "suspended_at", "created_at"]
        read_only_fields = ["name", "is_demo", "suspended_at"]


class HostedTenantFilter(serializers.Serializer):
    q = serializers.CharField(required=False, allow_blank=True, max_length=200, help_text="Part of a name, or an id.")
