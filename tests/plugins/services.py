"""Gives each test run a temporary installation, with its own PostgreSQL and Valkey."""

import gc
import os
import tempfile
from contextlib import ExitStack

import pytest

from brainhub.runtime.database import prepare_database
from brainhub.runtime.embedded import claim_home, embedded_services
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation

pytest_plugins = ["tests.plugins.provider", "tests.plugins.server"]

# These say where downloads come from and are kept. Any other setting of the developer's would change the results.
KEPT = ("BRAINHUB_CACHE", "BRAINHUB_CONDA_CHANNEL", "BRAINHUB_ENCODER")
RESOURCES = pytest.StashKey[ExitStack]()


def without_settings(env):
    return {
        name: value
        for name, value in env.items()
        if name in KEPT or not name.startswith(("BRAINHUB_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"))
    }


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    """Runs before pytest-django, which reads the settings in this same hook."""
    resources = early_config.stash[RESOURCES] = ExitStack()
    early_config.add_cleanup(resources.close)
    for name in os.environ.keys() - without_settings(os.environ).keys():
        del os.environ[name]
    os.environ["BRAINHUB_HOME"] = resources.enter_context(tempfile.TemporaryDirectory(prefix="brainhub-test-"))
    os.environ["DJANGO_SETTINGS_MODULE"] = early_config.getini("DJANGO_SETTINGS_MODULE") or "brainhub.settings"
    return (yield)


def pytest_collection_finish():
    """All that has been imported stays, so the collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionstart(session):
    only_directs_workers = session.config.pluginmanager.has_plugin("dsession")
    if session.config.option.collectonly or only_directs_workers:
        return
    installation = Installation.from_env()
    resources = session.config.stash[RESOURCES]
    try:
        resources.enter_context(claim_home(installation))
        resources.enter_context(embedded_services(installation, durable=False))
        prepare_database(installation)
    except RuntimeProblem as problem:
        pytest.exit(str(problem), returncode=pytest.ExitCode.INTERNAL_ERROR)
