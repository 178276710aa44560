from django.urls import path

from avatars.expertise.consulting import api, views

urlpatterns = [
    path("avatars/<uuid:avatar_id>/try", views.trial, name="try"),
    path("avatars/<uuid:avatar_id>/consultations", views.consultations, name="consultations"),
    path("consultations/<uuid:consultation_id>", views.consultation, name="consultation"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/consult", api.Consult.as_view()),
    path("avatars/<uuid:avatar_id>/consultations", api.Consultations.as_view()),
    path("consultations/<uuid:consultation_id>", api.ConsultationDetail.as_view()),
    path("consultations/<uuid:consultation_id>/confirm", api.ConsultationConfirm.as_view()),
    path("consultations/<uuid:consultation_id>/reject", api.ConsultationReject.as_view()),
]
