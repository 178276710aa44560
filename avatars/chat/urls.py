app_name = "chat"

urlpatterns: list = []
api_urlpatterns: list = []
