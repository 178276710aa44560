from django.urls import path

from creativity.board import collisions, views

urlpatterns = [
    path("ideas", views.board, name="board"),
    path("ideas/runs/<uuid:ideation_id>", views.run, name="run"),
    path("ideas/runs/<uuid:ideation_id>/cancel", views.cancel, name="cancel"),
    path("ideas/<uuid:idea_id>/adopt", views.adopt, name="adopt"),
    path("ideas/<uuid:idea_id>/undo", views.roll_back, name="roll-back"),
    path("ideas/collisions", collisions.collisions, name="collisions"),
    path("ideas/collisions/<uuid:collision_id>", collisions.pair, name="pair"),
]

api_urlpatterns = [
    path("collisions", collisions.Collisions.as_view()),
    path("collisions/<uuid:collision_id>", collisions.CollisionDetail.as_view()),
]
