app_name = "custody"

urlpatterns: list = []
api_urlpatterns: list = []
