from django.urls import path

from brainhub.providers import api, views

app_name = "providers"

urlpatterns = [
    path("language-model", views.edit, name="edit"),
    path("language-model/test", views.test, name="test"),
    path("language-model/remove", views.remove, name="remove"),
]

api_urlpatterns = [
    path("provider", api.CurrentProvider.as_view()),
    path("provider/test", api.ProviderTest.as_view()),
    path("provider/presets", api.ProviderPresets.as_view()),
    path("provider/usage", api.ProviderUsage.as_view()),
]
