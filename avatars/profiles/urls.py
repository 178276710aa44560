app_name = "profiles"

urlpatterns: list = []
api_urlpatterns: list = []
