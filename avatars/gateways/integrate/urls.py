from django.urls import path

from avatars.gateways.integrate import api, views

app_name = "integrate"

urlpatterns = [path("avatars/<uuid:avatar_id>/integrate", views.page, name="page")]

api_urlpatterns = [path("avatars/<uuid:avatar_id>/snippets", api.Snippets.as_view())]
