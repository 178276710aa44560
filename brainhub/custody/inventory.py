"""Where a tenant's data is: every table of a `TenantModel`, and the folder of the storage that bears its id."""

from collections.abc import Iterator

from django.apps import apps
from django.core.files.storage import default_storage

from brainhub.tenants.models import TenantModel


def tenant_models() -> list[type[TenantModel]]:
    return [model for model in apps.get_models() if issubclass(model, TenantModel) and not model._meta.proxy]


def folders_walk(folder: str) -> Iterator[tuple[str, list[str]]]:
    """Each folder with the full names of its files, innermost first."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    for inner in folders:
        yield from folders_walk(f"{folder}/{inner}")
    yield folder, [f"{folder}/{name}" for name in files]
