from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from brainhub.hosting import services
from brainhub.hosting.access import HostEndpoint
from brainhub.hosting.selectors import tenant_list, tenants_csv
from brainhub.hosting.serializers import (
    HostedTenantFilter,
    HostedTenantSerializer,
    MonthFilter,
    PeriodFilter,
    PlanSerializer,
    UsageReportSerializer,
)
from brainhub.hosting.usage import days_csv, usage_get, usage_of
from brainhub.tenants.access import Endpoint
from brainhub.tenants.models import Plan, Tenant
from brainhub.web.schema import lists

CSV = {(200, "text/csv"): OpenApiTypes.STR}


def _tenant(hosted_id: UUID) -> Tenant:
    return get_object_or_404(tenant_list(), pk=hosted_id)


@extend_schema(tags=["workspace"])
class WorkspaceUsage(Endpoint):
    @extend_schema(parameters=[PeriodFilter], responses=UsageReportSerializer)
    def get(self, request: Request) -> Response:
        """The plan, how much of each quota is used, and each day's questions and tokens."""
        return self.reply(usage_get(actor=self.actor, **self.valid(PeriodFilter)), UsageReportSerializer)


@extend_schema(tags=["workspace"])
class WorkspaceUsageCsv(Endpoint):
    @extend_schema(parameters=[PeriodFilter], responses=CSV)
    def get(self, request: Request) -> HttpResponse:
        """Each day's questions and tokens, for a spreadsheet."""
        return days_csv(usage_get(actor=self.actor, **self.valid(PeriodFilter)))


@extend_schema(tags=["host"])
class HostedTenants(HostEndpoint):
    @lists(HostedTenantSerializer, filters=HostedTenantFilter)
    def get(self, request: Request) -> Response:
        """Every workspace, oldest first."""
        return self.page(tenant_list(**self.valid(HostedTenantFilter)), HostedTenantSerializer)


@extend_schema(tags=["host"])
class HostedTenant(HostEndpoint):
    @extend_schema(responses=HostedTenantSerializer)
    def get(self, request: Request, hosted_id: UUID) -> Response:
        """One workspace."""
        return self.reply(_tenant(hosted_id), HostedTenantSerializer)

    @extend_schema(request=HostedTenantSerializer, responses=HostedTenantSerializer)
    def patch(self, request: Request, hosted_id: UUID) -> Response:
        """Put a workspace on a plan."""
        tenant, changes = _tenant(hosted_id), self.valid(HostedTenantSerializer, partial=True)
        if "plan_id" in changes:
            plan = get_object_or_404(Plan, pk=changes["plan_id"]) if changes["plan_id"] else None
            tenant = services.tenant_set_plan(tenant=tenant, plan=plan)
        return self.reply(tenant, HostedTenantSerializer)


@extend_schema(tags=["host"])
class HostedSuspend(HostEndpoint):
    @extend_schema(request=None, responses=HostedTenantSerializer)
    def post(self, request: Request, hosted_id: UUID) -> Response:
        """Close a workspace to its members, keys and visitors. Its jobs wait, and nothing is deleted."""
        return self.reply(services.tenant_suspend(tenant=_tenant(hosted_id)), HostedTenantSerializer)


@extend_schema(tags=["host"])
class HostedResume(HostEndpoint):
    @extend_schema(request=None, responses=HostedTenantSerializer)
    def post(self, request: Request, hosted_id: UUID) -> Response:
        """Open a suspended workspace again."""
        return self.reply(services.tenant_resume(tenant=_tenant(hosted_id)), HostedTenantSerializer)


@extend_schema(tags=["host"])
class HostedUsage(HostEndpoint):
    @extend_schema(parameters=[PeriodFilter], responses=UsageReportSerializer)
    def get(self, request: Request, hosted_id: UUID) -> Response:
        """A workspace's usage, as it sees it itself."""
        return self.reply(usage_of(tenant_id=_tenant(hosted_id).pk, **self.valid(PeriodFilter)), UsageReportSerializer)


@extend_schema(tags=["host"])
class HostUsageCsv(HostEndpoint):
    @extend_schema(parameters=[MonthFilter], responses=CSV)
    def get(self, request: Request) -> HttpResponse:
        """A month's usage, with a row for each workspace."""
        return tenants_csv(**self.valid(MonthFilter))


@extend_schema(tags=["host"])
class HostPlans(HostEndpoint):
    @lists(PlanSerializer)
    def get(self, request: Request) -> Response:
        """Every plan, oldest first."""
        return self.page(Plan.objects.all(), PlanSerializer)

    @extend_schema(request=PlanSerializer, responses={201: PlanSerializer})
    def post(self, request: Request) -> Response:
        """Create a plan. A limit that is not given is no limit."""
        return self.reply(services.plan_save(**self.valid(PlanSerializer)), PlanSerializer, status=201)


@extend_schema(tags=["host"])
class HostPlan(HostEndpoint):
    @extend_schema(responses=PlanSerializer)
    def get(self, request: Request, plan_id: UUID) -> Response:
        """One plan."""
        return self.reply(get_object_or_404(Plan, pk=plan_id), PlanSerializer)

    @extend_schema(request=PlanSerializer, responses=PlanSerializer)
    def patch(self, request: Request, plan_id: UUID) -> Response:
        """Change what is given, for every workspace on the plan. Null lifts a limit."""
        plan = get_object_or_404(Plan, pk=plan_id)
        return self.reply(services.plan_save(plan=plan, **self.valid(PlanSerializer, partial=True)), PlanSerializer)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, plan_id: UUID) -> Response:
        """Delete a plan that no workspace is on."""
        services.plan_delete(plan=get_object_or_404(Plan, pk=plan_id))
        return Response(status=204)
