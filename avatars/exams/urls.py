from django.urls import path

from avatars.exams import api, views

app_name = "exams"

urlpatterns = [
    path("avatars/<uuid:avatar_id>/tests", views.tests, name="tests"),
    path("avatars/<uuid:avatar_id>/tests/run", views.run, name="run"),
    path("avatars/<uuid:avatar_id>/tests/<uuid:question_id>/delete", views.delete, name="delete"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/tests", api.Questions.as_view()),
    path("avatars/<uuid:avatar_id>/tests/<uuid:question_id>", api.QuestionDetail.as_view()),
    path("avatars/<uuid:avatar_id>/tests/runs", api.Runs.as_view()),
    path("avatars/<uuid:avatar_id>/tests/runs/<uuid:run_id>", api.RunResults.as_view()),
]
