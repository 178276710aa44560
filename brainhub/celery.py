"""The Celery application: `celery -A brainhub.celery`."""

import os

from celery import Celery
from celery.signals import setup_logging

from brainhub.runtime.application import QUEUES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brainhub.settings")

app = Celery("brainhub")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.task_queues = {name: {"exchange": name, "routing_key": name} for name in QUEUES}
app.conf.task_default_queue = "periodic"
app.autodiscover_tasks()
# Requests run in threads of their own, where Celery would otherwise fall back to an unconfigured application.
app.set_default()


@setup_logging.connect
def _keep_our_logging(**kwargs: object) -> None:
    """With a receiver here, Celery leaves alone the logging that Django has set up."""
