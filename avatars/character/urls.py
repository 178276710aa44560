from avatars.character.values import urls as values

app_name = "character"

urlpatterns = [
    *values.urlpatterns,
]

api_urlpatterns = [
    *values.api_urlpatterns,
]
