app_name = "webhooks"

urlpatterns: list = []
api_urlpatterns: list = []
