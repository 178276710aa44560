from django.urls import path

from avatars.profiles.documents import api, feed_api, passage_views, views

app_name = "documents"

urlpatterns = [
    path("avatars/<uuid:avatar_id>/documents", views.documents, name="list"),
    path("avatars/<uuid:avatar_id>/documents/upload", views.upload, name="upload"),
    path("avatars/<uuid:avatar_id>/documents/paste", views.paste, name="paste"),
    path("documents/<uuid:document_id>", views.detail, name="detail"),
    path("documents/<uuid:document_id>/download", views.download, name="download"),
    path("documents/<uuid:document_id>/retry", views.retry, name="retry"),
    path("documents/<uuid:document_id>/delete", views.delete, name="delete"),
    path("documents/<uuid:document_id>/access", views.access, name="access"),
    path("documents/<uuid:document_id>/replace", views.replace, name="replace"),
    path("documents/<uuid:document_id>/passages", passage_views.passages, name="passages"),
    path("documents/<uuid:document_id>/passages/<int:number>", passage_views.correct, name="correct"),
    path("avatars/<uuid:avatar_id>/feeds", views.add_feed, name="add_feed"),
    path("feeds/<uuid:feed_id>/schedule", views.schedule_feed, name="schedule_feed"),
    path("feeds/<uuid:feed_id>/refresh", views.refresh_feed, name="refresh_feed"),
    path("feeds/<uuid:feed_id>/delete", views.delete_feed, name="delete_feed"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/documents", api.Documents.as_view()),
    path("avatars/<uuid:avatar_id>/documents/batch", api.DocumentBatch.as_view()),
    path("avatars/<uuid:avatar_id>/search", api.Search.as_view()),
    path("documents/<uuid:document_id>", api.DocumentDetail.as_view()),
    path("documents/<uuid:document_id>/text", api.DocumentText.as_view()),
    path("documents/<uuid:document_id>/download", api.DocumentDownload.as_view()),
    path("documents/<uuid:document_id>/retry", api.DocumentRetry.as_view()),
    path("documents/<uuid:document_id>/passages", api.Passages.as_view()),
    path("documents/<uuid:document_id>/passages/<int:number>", api.PassageDetail.as_view()),
    path("avatars/<uuid:avatar_id>/feeds", feed_api.Feeds.as_view()),
    path("feeds/<uuid:feed_id>", feed_api.FeedDetail.as_view()),
    path("feeds/<uuid:feed_id>/refresh", feed_api.FeedRefresh.as_view()),
]
