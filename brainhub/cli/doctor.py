"""`brainhub doctor`."""

from collections.abc import Callable

import click

from brainhub.cli.support import django_ready
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.installation import Installation


@click.command()
def doctor() -> None:
    """Say what is wrong, and what to do. Exits with 1 on a fault."""
    from brainhub.runtime import doctor as checks

    installation = Installation.from_env()
    findings: list[checks.Finding] = []

    def passes(topic: str, check: Callable[[Installation], str]) -> bool:
        finding = checks.examine(topic, check, installation)
        findings.append(finding)
        verdict = click.style("ok   ", fg="green") if finding.healthy else click.style("FAULT", fg="red", bold=True)
        click.echo(f"{verdict} {topic:<11} {' '.join(finding.detail.split())}")
        return finding.healthy

    passes("Folders", checks.check_folders)
    passes("Disk", checks.check_disk)
    passes("Programs", checks.check_programs)
    passes("Encoder", _check_encoder)
    if passes("Database", checks.check_database):
        passes("pgvector", checks.check_pgvector)
        if passes("Role", checks.check_role):
            passes("Migrations", _check_migrations)
    passes("Valkey", checks.check_valkey)
    passes("Storage", checks.check_storage)
    if not checks.runs_apart(installation):
        passes("Web", checks.check_web)
        passes("Worker", checks.check_worker)
        passes("Scheduler", checks.check_scheduler)
    if not all(finding.healthy for finding in findings):
        raise click.exceptions.Exit(1)


def _check_encoder(_: Installation) -> str:
    from brainhub.language.encoders import encoder_problem

    if problem := encoder_problem():
        raise RuntimeProblem(problem)
    return "Loads"


def _check_migrations(_: Installation) -> str:
    with django_ready(migrated=True):
        return "All applied"
