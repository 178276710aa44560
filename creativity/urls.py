app_name = "creativity"

urlpatterns: list = []
api_urlpatterns: list = []
