app_name = "character"

urlpatterns: list = []
api_urlpatterns: list = []
