from django.urls import path

from brainhub.webhooks import api, views

app_name = "webhooks"

ONE = "webhooks/<uuid:webhook_id>"
DELIVERY = f"{ONE}/deliveries/<uuid:delivery_id>"

urlpatterns = [
    path("webhooks", views.index, name="list"),
    path("webhooks/new", views.create, name="create"),
    path(ONE, views.detail, name="detail"),
    path(f"{ONE}/edit", views.edit, name="edit"),
    path(f"{ONE}/rotate", views.rotate, name="rotate"),
    path(f"{ONE}/delete", views.delete, name="delete"),
    path(f"{ONE}/test", views.send_test, name="test"),
    path(f"{DELIVERY}/replay", views.replay, name="replay"),
]

api_urlpatterns = [
    path("webhooks", api.Webhooks.as_view()),
    path(ONE, api.WebhookDetail.as_view()),
    path(f"{ONE}/rotate", api.WebhookRotate.as_view()),
    path(f"{ONE}/test", api.WebhookTest.as_view()),
    path(f"{ONE}/deliveries", api.WebhookDeliveries.as_view()),
    path(DELIVERY, api.WebhookDelivery.as_view()),
    path(f"{DELIVERY}/replay", api.WebhookReplay.as_view()),
]
