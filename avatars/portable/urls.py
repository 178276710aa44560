app_name = "portable"

urlpatterns: list = []
api_urlpatterns: list = []
