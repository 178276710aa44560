from django.urls import path

from brainhub.hosting import api, views

app_name = "hosting"

urlpatterns = [
    path("usage", views.usage, name="usage"),
    path("usage.csv", views.usage_csv, name="usage_csv"),
    path("host", views.console, name="console"),
    path("host/usage.csv", views.console_csv, name="console_csv"),
    path("host/tenants/<uuid:hosted_id>", views.hosted, name="tenant"),
    path("host/tenants/<uuid:hosted_id>/meters", views.hosted_meters, name="meters"),
    path("host/tenants/<uuid:hosted_id>/suspend", views.suspend, name="suspend"),
    path("host/tenants/<uuid:hosted_id>/resume", views.resume, name="resume"),
    path("host/plans", views.plans, name="plans"),
    path("host/plans/new", views.plan_edit, name="plan_create"),
    path("host/plans/<uuid:plan_id>", views.plan_edit, name="plan"),
    path("host/plans/<uuid:plan_id>/delete", views.plan_delete, name="plan_delete"),
]

api_urlpatterns = [
    path("usage", api.WorkspaceUsage.as_view()),
    path("usage.csv", api.WorkspaceUsageCsv.as_view()),
    path("host/usage.csv", api.HostUsageCsv.as_view()),
    path("host/tenants", api.HostedTenants.as_view()),
    path("host/tenants/<uuid:hosted_id>", api.HostedTenant.as_view()),
    path("host/tenants/<uuid:hosted_id>/usage", api.HostedUsage.as_view()),
    path("host/tenants/<uuid:hosted_id>/suspend", api.HostedSuspend.as_view()),
    path("host/tenants/<uuid:hosted_id>/resume", api.HostedResume.as_view()),
    path("host/plans", api.HostPlans.as_view()),
    path("host/plans/<uuid:plan_id>", api.HostPlan.as_view()),
]
