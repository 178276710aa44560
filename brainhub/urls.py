from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from avatars.character import urls as character
from avatars.chat import urls as chat
from avatars.chat.privacy import urls as privacy
from avatars.exams import urls as exams
from avatars.expertise import urls as expertise
from avatars.gateways.integrate import urls as integrate
from avatars.gateways.openai import urls as openai
from avatars.gateways.streaming import AskStream
from avatars.gateways.widget import urls as widget
from avatars.memory import urls as memory
from avatars.portable import urls as portable
from avatars.profiles import urls as profiles
from avatars.profiles.documents import urls as documents
from avatars.profiles.lessons import urls as lessons
from avatars.teams import urls as teams
from avatars.teams.remote import urls as remote
from brainhub.brain import urls as brain
from brainhub.custody import urls as custody
from brainhub.events import urls as events
from brainhub.events.audit import urls as audit
from brainhub.events.health import healthz
from brainhub.hosting import urls as hosting
from brainhub.providers import urls as providers
from brainhub.tenants import urls as tenants
from brainhub.web.api import unknown_route
from brainhub.webhooks import urls as webhooks
from creativity import urls as creativity
from knowledge.beliefs import urls as beliefs

api = [
    *chat.api_urlpatterns,  # First, since routes are tried in order.
    *tenants.api_urlpatterns,
    *events.api_urlpatterns,
    *profiles.api_urlpatterns,
    *documents.api_urlpatterns,
    *lessons.api_urlpatterns,
    *expertise.api_urlpatterns,
    path("avatars/<uuid:avatar_id>/ask/stream", AskStream.as_view()),
    *teams.api_urlpatterns,
    *exams.api_urlpatterns,
    *memory.api_urlpatterns,
    *character.api_urlpatterns,
    *portable.api_urlpatterns,
    *providers.api_urlpatterns,
    *brain.api_urlpatterns,
    *beliefs.api_urlpatterns,
    *creativity.api_urlpatterns,
    *widget.api_urlpatterns,
    *integrate.api_urlpatterns,
    *remote.api_urlpatterns,
    *webhooks.api_urlpatterns,
    *hosting.api_urlpatterns,
    *custody.api_urlpatterns,
    *audit.api_urlpatterns,
    *privacy.api_urlpatterns,  # Last, since the name of a user takes the rest of the path.
]
reference = SpectacularSwaggerSplitView.as_view(url_name="api-schema")

handler500 = "brainhub.web.failures.server_error"

urlpatterns = [
    path("api/v1/openapi.json", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("api/v1/", include((api, "api"))),
    path("", include(openai)),
    path("", RedirectView.as_view(pattern_name="profiles:list"), name="home"),
    path("healthz", healthz, name="healthz"),
    path("language", set_language, name="set_language"),
    path("", include(tenants)),
    path("accounts/", include("allauth.account.urls")),
    path("", include(events)),
    path("", include(profiles)),
    path("", include(documents)),
    path("", include(lessons)),
    path("", include(expertise)),
    path("", include(chat)),
    path("", include(teams)),
    path("", include(exams)),
    path("", include(memory)),
    path("", include(privacy)),
    path("", include(character)),
    path("", include(portable)),
    path("", include(providers)),
    path("", include(brain)),
    path("", include(beliefs)),
    path("", include(creativity)),
    path("", include(widget)),
    path("", include(integrate)),
    path("", include(remote)),
    path("", include(webhooks)),
    path("", include(hosting)),
    path("", include(custody)),
    path("", include(audit)),
    path("api/docs", csp_update({"style-src": ["'self'", UNSAFE_INLINE]})(reference), name="api-reference"),
    re_path(r"^api/", unknown_route),
]
