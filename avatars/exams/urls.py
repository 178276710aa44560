app_name = "exams"

urlpatterns: list = []

api_urlpatterns: list = []
