app_name = "integrate"

urlpatterns: list = []
api_urlpatterns: list = []
