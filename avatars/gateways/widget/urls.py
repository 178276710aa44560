app_name = "widget"

urlpatterns: list = []
api_urlpatterns: list = []
