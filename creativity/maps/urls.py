from django.urls import path

from creativity.maps import api, views

urlpatterns = [
    path("ideas/maps", views.maps, name="maps"),
    path("ideas/maps/<uuid:domain_id>", views.map, name="map"),
    path("ideas/maps/<uuid:domain_id>/corrections/<uuid:correction_id>/undo", views.undo, name="map-undo"),
]

api_urlpatterns = [
    path("maps", api.Maps.as_view()),
    path("maps/<uuid:domain_id>", api.MapDetail.as_view()),
    path("maps/<uuid:domain_id>/corrections", api.MapCorrections.as_view()),
    path("maps/<uuid:domain_id>/corrections/<uuid:correction_id>", api.MapCorrectionDetail.as_view()),
]
