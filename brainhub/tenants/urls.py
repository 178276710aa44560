app_name = "tenants"

urlpatterns: list = []
api_urlpatterns: list = []
