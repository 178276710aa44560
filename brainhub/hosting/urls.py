app_name = "hosting"

urlpatterns: list = []
api_urlpatterns: list = []
