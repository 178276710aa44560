app_name = "lessons"

urlpatterns: list = []
api_urlpatterns: list = []
