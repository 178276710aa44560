app_name = "documents"

urlpatterns: list = []
api_urlpatterns: list = []
