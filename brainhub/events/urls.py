from django.urls import path

from brainhub.events import api, views

app_name = "events"

urlpatterns = [path("activity", views.activity, name="activity")]

api_urlpatterns = [
    path("jobs", api.Jobs.as_view()),
    path("jobs/<uuid:job_id>", api.JobDetail.as_view()),
    path("journal", api.Journal.as_view()),
]
