from django.urls import path

from brainhub.custody import api, views

app_name = "custody"

urlpatterns = [
    path("data", views.data, name="data"),
    path("data/export", views.export_start, name="export"),
    path("data/export.zip", views.export_download, name="download"),
    path("data/export/delete", views.export_delete, name="export_delete"),
    path("data/retention", views.retention, name="retention"),
    path("data/delete", views.delete, name="delete"),
]

api_urlpatterns = [
    path("tenant/export", api.TenantExport.as_view()),
    path("tenant/export.zip", api.TenantExportFile.as_view()),
    path("tenant/retention", api.Retention.as_view()),
    path("tenant/erasure", api.TenantErasure.as_view()),
]
