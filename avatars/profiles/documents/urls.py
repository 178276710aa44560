from django.urls import path

from avatars.profiles.documents import api, views

app_name = "documents"

urlpatterns = [
    path("avatars/<uuid:avatar_id>/documents", views.documents, name="list"),
    path("avatars/<uuid:avatar_id>/documents/upload", views.upload, name="upload"),
    path("avatars/<uuid:avatar_id>/documents/paste", views.paste, name="paste"),
    path("documents/<uuid:document_id>", views.detail, name="detail"),
    path("documents/<uuid:document_id>/download", views.download, name="download"),
    path("documents/<uuid:document_id>/retry", views.retry, name="retry"),
    path("documents/<uuid:document_id>/delete", views.delete, name="delete"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/documents", api.Documents.as_view()),
    path("avatars/<uuid:avatar_id>/documents/batch", api.DocumentBatch.as_view()),
    path("avatars/<uuid:avatar_id>/search", api.Search.as_view()),
    path("documents/<uuid:document_id>", api.DocumentDetail.as_view()),
    path("documents/<uuid:document_id>/text", api.DocumentText.as_view()),
    path("documents/<uuid:document_id>/download", api.DocumentDownload.as_view()),
    path("documents/<uuid:document_id>/retry", api.DocumentRetry.as_view()),
]
