app_name = "brain"

urlpatterns: list = []
api_urlpatterns: list = []
