from django.urls import path

from avatars.expertise.training import api, views

urlpatterns = [
    path("avatars/<uuid:avatar_id>/model", views.model, name="model"),
    path("avatars/<uuid:avatar_id>/model/<int:number>/compare/<int:other>", views.compare, name="model-compare"),
    path("avatars/<uuid:avatar_id>/model/<int:number>/restore", views.restore, name="model-restore"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/models", api.Trainings.as_view()),
    path("avatars/<uuid:avatar_id>/models/<int:number>", api.TrainingDetail.as_view()),
    path("avatars/<uuid:avatar_id>/models/<int:number>/compare/<int:other>", api.TrainingComparison.as_view()),
    path("avatars/<uuid:avatar_id>/models/<int:number>/restore", api.TrainingRestore.as_view()),
]
