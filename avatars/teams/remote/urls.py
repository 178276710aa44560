app_name = "remote"

urlpatterns: list = []
api_urlpatterns: list = []
