"""The `brainhub` command. Commands import what is slow only when they run, so that help stays quick."""

from typing import Any

import click

from brainhub.cli.backup import backup, restore
from brainhub.cli.brain import brain
from brainhub.cli.doctor import doctor
from brainhub.cli.host import host
from brainhub.cli.plan import plan
from brainhub.cli.prepare import prepare
from brainhub.cli.processes import migrate, scheduler, web, worker
from brainhub.cli.sync import sync
from brainhub.cli.tenant import tenant
from brainhub.cli.up import up
from brainhub.cli.user import user
from brainhub.runtime.errors import RuntimeProblem


class PlainErrors(click.Group):
    """Shows what an operator can put right as a message, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RuntimeProblem as problem:
            raise click.ClickException(str(problem)) from problem
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}. Try `brainhub doctor`.") from error


SERVING = [up, web, worker, scheduler, migrate, prepare]
TENDING = [doctor, backup, restore, tenant, plan, host, user, brain, sync]


@click.group(cls=PlainErrors, commands=[*SERVING, *TENDING])
@click.version_option(package_name="brainhub")
def main() -> None:
    """Replica experts that answer with citations. Start with `brainhub up`."""
