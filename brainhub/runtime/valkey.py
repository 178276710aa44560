"""The embedded Valkey server."""

import socket
from pathlib import Path

from brainhub.runtime.installation import Installation
from brainhub.runtime.processes import Child


class Valkey(Child):
    def __init__(self, installation: Installation, programs: Path) -> None:
        settings = {
            "port": "0",
            "unixsocket": str(installation.valkey_socket),
            "unixsocketperm": "700",
            "dir": str(installation.sockets),
            "save": "",  # It holds nothing that cannot be rebuilt from PostgreSQL.
            "maxmemory-policy": "noeviction",
        }
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        env = {"LC_ALL": "C"}  # It refuses to start under a locale that is not installed.
        super().__init__(installation, "valkey", [programs / "bin" / "valkey-server", *options], env=env)

    def start(self) -> None:
        super().start()
        self.wait_until(self._is_listening, seconds=30)

    def _is_listening(self) -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            return connection.connect_ex(str(self.installation.valkey_socket)) == 0
