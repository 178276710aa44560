app_name = "beliefs"

urlpatterns: list = []

api_urlpatterns: list = []
