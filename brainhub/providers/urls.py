app_name = "providers"

urlpatterns: list = []

api_urlpatterns: list = []
