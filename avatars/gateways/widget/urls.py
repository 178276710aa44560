from django.urls import path

from avatars.chat import urls as chat
from avatars.chat.privacy import urls as privacy
from avatars.gateways.widget import api, launcher, views
from avatars.gateways.widget.doors import through_the_widget

app_name = "widget"

LINK, VISIT = "c/<slug:token>", "w/<uuid:avatar_id>/<slug:sealed>"

# A visit has every page that a public link has.
_pages = [
    path(str(route.pattern).replace(LINK, VISIT), through_the_widget(route.callback), name=route.name)
    for route in (*chat.door(LINK, "visit"), *privacy.urlpatterns)
    if str(route.pattern).startswith(LINK)
]

urlpatterns = [
    path("avatars/<uuid:avatar_id>/widget", views.settings, name="settings"),
    path("avatars/<uuid:avatar_id>/widget/secret", views.renew_secret, name="secret"),
    path("w/<uuid:avatar_id>", launcher.look),
    path("w/<uuid:avatar_id>/visits", launcher.begin),
    path(f"{VISIT}/colours.css", through_the_widget(views.colours)),
    *_pages,
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/widget", api.WidgetDetail.as_view()),
    path("avatars/<uuid:avatar_id>/widget/secret", api.WidgetSecret.as_view()),
]
