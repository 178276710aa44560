from django.urls import path

from brainhub.events.audit import api, views

app_name = "audit"

urlpatterns = [path("audit", views.log, name="log"), path("audit.csv", views.download, name="download")]

api_urlpatterns = [path("audit", api.Audit.as_view()), path("audit.csv", api.AuditFile.as_view())]
