"""Django's settings. Whatever differs between installations comes from the environment; see docs/running.md."""

import os
from importlib.metadata import distribution, version
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from brainhub.runtime.installation import Installation
from brainhub.runtime.logs import logging_settings
from brainhub.runtime.storage import storage_settings
from brainhub.tenants.sign_in_settings import *  # noqa: F403

django_stubs_ext.monkeypatch()


def _flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in {"1", "true", "yes", "on"}


_installation = Installation.from_env()
_package = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_assets = _package if (_package / "templates").is_dir() else _package.parent

BRAINHUB_URL = _installation.base_url
BRAINHUB_SIGNUP = _flag("BRAINHUB_SIGNUP")
BRAINHUB_HOST_KEY = os.environ.get("BRAINHUB_HOST_KEY", "").strip()
BRAINHUB_METRICS_TOKEN = os.environ.get("BRAINHUB_METRICS_TOKEN", "").strip()
BRAINHUB_ALLOW_PRIVATE_ADDRESSES = _flag("BRAINHUB_ALLOW_PRIVATE_ADDRESSES")
BRAINHUB_LLM_URL = os.environ.get("BRAINHUB_LLM_URL", "").strip()
BRAINHUB_LLM_MODEL = os.environ.get("BRAINHUB_LLM_MODEL", "").strip()
BRAINHUB_LLM_KEY = os.environ.get("BRAINHUB_LLM_KEY", "").strip()
BRAINHUB_LLM_SECONDS = float(os.environ.get("BRAINHUB_LLM_SECONDS") or 30)
# Who may offer an answer. Each takes an Inquiry and yields Candidates.
BRAINHUB_PROVIDERS = [
    "avatars.chat.answering.skills.from_skills",
    "avatars.chat.answering.thoughts.from_thoughts",
    "avatars.chat.answering.beliefs.from_beliefs",
    "avatars.chat.answering.passages.from_passages",
    "avatars.chat.answering.courtesies.from_courtesies",
]
# Those that depend on who asks, or on the conversation. They are asked every time.
BRAINHUB_UNCACHED_PROVIDERS = [
    "avatars.chat.answering.remembering.from_memory",
    "avatars.chat.answering.character.from_stories",
    "avatars.chat.answering.weighing.from_values",
    "avatars.chat.initiative.replies.from_news",
    "avatars.teams.answering.from_team",
    "creativity.runs.chat.from_ideas",
]
# What the dream does after its own steps. Each gives counts for its report.
BRAINHUB_DREAM_STEPS = [
    "avatars.character.dreaming.dream_character",
    "creativity.runs.dreaming.dream_ideas",
]
# How much of each quota the tenant in scope has used.
BRAINHUB_GAUGES = {
    "avatars": "avatars.profiles.selectors.avatars_counted",
    "storage": "knowledge.library.storage.bytes_stored",
    "questions": "brainhub.tenants.questions.questions_this_month",
    "tokens": "brainhub.providers.usage.tokens_this_month",
}
# How the gate finds out what an avatar would answer.
BRAINHUB_REHEARSAL = "avatars.chat.answering.rehearsal.Rehearsal"

DEBUG = _flag("BRAINHUB_DEBUG")
SECRET_KEY = _installation.secret_key
ALLOWED_HOSTS = _installation.allowed_hosts
ROOT_URLCONF = "brainhub.urls"
ASGI_APPLICATION = "brainhub.asgi.application"
APPEND_SLASH = False

INSTALLED_APPS = [
    "brainhub.web",
    "brainhub.tenants",
    "brainhub.events",
    "brainhub.providers",
    "brainhub.webhooks",
    "brainhub.hosting",
    "brainhub.custody",
    "brainhub.brain",
    "knowledge.library",
    "knowledge.beliefs",
    "avatars.profiles",
    "avatars.memory",
    "avatars.expertise",
    "avatars.character",
    "avatars.chat",
    "avatars.teams",
    "avatars.exams",
    "avatars.gateways",
    "avatars.demo",
    "creativity",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "brainhub.tenants.middleware.actor_middleware",
]
# Those of them that routes with a key need.
BRAINHUB_API_MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "brainhub.tenants.middleware.actor_middleware",
]

# Services

DATABASES = {"default": _installation.database}
# Only the web process asks for a pool, which would make a command wait in silence for a database that is down.
if _pool_size := int(os.environ.get("BRAINHUB_DATABASE_POOL", "0")):
    DATABASES["default"]["OPTIONS"]["pool"] = {"min_size": 1, "max_size": _pool_size, "timeout": 15}
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
# Such a cursor cannot carry its tenant outside a transaction, and would find no rows.
DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": _installation.redis_url}}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "brainhub.events.layer.PatientLayer",
        # The socket must outwait the layer's own blocking read of five seconds.
        "CONFIG": {
            "hosts": [{"address": _installation.redis_url, "socket_timeout": 15}],
            "capacity": 5000,
            "group_expiry": 300,
        },
    }
}

CELERY_BROKER_URL = _installation.broker_url
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE = {
    "fold-uses": {"task": "brainhub.brain.tasks.fold_uses", "schedule": 30, "options": {"expires": 30}},
    "sweep-vectors": {"task": "knowledge.library.search.jobs.sweep_vectors", "schedule": 300},
    "refresh-feeds": {"task": "knowledge.library.tasks.refresh_feeds", "schedule": 60, "options": {"expires": 60}},
    "refresh-maps": {"task": "creativity.tasks.refresh_maps", "schedule": 600, "options": {"expires": 600}},
    "end-silences": {"task": "avatars.chat.tasks.end_silences", "schedule": 60, "options": {"expires": 60}},
    "follow-up": {"task": "avatars.chat.initiative.jobs.follow_up", "schedule": 30, "options": {"expires": 30}},
    "send-webhooks": {"task": "brainhub.webhooks.tasks.send_due", "schedule": 10, "options": {"expires": 10}},
    "erase-deleted": {"task": "brainhub.custody.tasks.erase_deleted", "schedule": 60, "options": {"expires": 60}},
    "drop-exports": {"task": "brainhub.custody.tasks.drop_exports", "schedule": 600, "options": {"expires": 600}},
    "expire-chats": {"task": "avatars.chat.tasks.expire_conversations", "schedule": 600, "options": {"expires": 600}},
    "drop-receipts": {"task": "brainhub.events.tasks.drop_receipts", "schedule": 600, "options": {"expires": 600}},
    "run-flows": {"task": "brainhub.brain.tasks.run_flows", "schedule": 300, "options": {"expires": 300}},
}

# Files

STORAGES = {
    "default": storage_settings(os.environ),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = _installation.media
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
STATIC_URL = "/static/"
# plotly's figures must be drawn by the plotly.js of the same release.
STATICFILES_DIRS = [_assets / "static", ("plotly", str(distribution("plotly").locate_file("plotly/package_data")))]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_AUTOREFRESH = DEBUG

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "brainhub.tenants.middleware.workspace_context",
            ]
        },
    }
]
FORM_RENDERER = "brainhub.web.forms.FormRenderer"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = "UTC"

# Sessions and mail

CSRF_TRUSTED_ORIGINS = [BRAINHUB_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BRAINHUB_URL.startswith("https://")
# Browsers share cookies between the ports of one host, where two installations may run side by side.
SESSION_COOKIE_NAME = f"brainhub_{urlsplit(BRAINHUB_URL).port or 'session'}"
if BRAINHUB_URL.startswith("https://"):
    # Whoever forges this header only spares their own request the redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = not _flag("BRAINHUB_NO_HTTPS_REDIRECT")
    SECURE_SSL_HOST = urlsplit(BRAINHUB_URL).netloc
    # Programs beside the server call it directly, and a redirect would not take back a key that was sent in the clear.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^api/v1/", r"^v1/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

EMAIL_HOST = os.environ.get("BRAINHUB_MAIL_HOST", "")
EMAIL_PORT = int(os.environ.get("BRAINHUB_MAIL_PORT", "587"))
EMAIL_HOST_USER = os.environ.get("BRAINHUB_MAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("BRAINHUB_MAIL_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and not _flag("BRAINHUB_MAIL_PLAIN")
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = os.environ.get("BRAINHUB_MAIL_FROM", f"brainhub@{urlsplit(BRAINHUB_URL).hostname}")

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["brainhub.web.api.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "brainhub.web.api.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "brainhub.web.schema.Schema",
    "EXCEPTION_HANDLER": "brainhub.web.api.exception_handler",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Brainhub API",
    "DESCRIPTION": "Everything that the pages can do. Send an API key as `Authorization: Bearer KEY`.",
    "VERSION": version("brainhub"),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Several resources have a `status` of their own, so choices stay beside their field.
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "validatorUrl": None, "defaultModelsExpandDepth": 0},
}

LOGGING = logging_settings(os.environ)
