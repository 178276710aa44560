"""Django's PostgreSQL backend for a database that the operator supplies."""

from django.db.backends.postgresql import base

from brainhub.runtime.database import KEEPALIVE, Connection, use_plain_role


class DatabaseWrapper(base.DatabaseWrapper):
    """Holds every connection to a role that row-level security binds, whichever program opened it."""

    def _configure_role(self, connection: Connection) -> bool:
        # Without a name, Django is only creating or dropping a test database.
        if self.settings_dict["NAME"]:
            super()._configure_role(connection)  # type: ignore[misc]
            use_plain_role(connection)
            connection.execute(KEEPALIVE)  # A job is claimed for as long as its connection lasts.
        return True  # Asks Django to commit.
