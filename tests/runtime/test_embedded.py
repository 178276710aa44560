import stat

import psutil
import redis

from brainhub.runtime.database import check_pgvector, check_role, connect, prepare_database
from brainhub.runtime.embedded import embedded_services
from brainhub.runtime.installation import Installation


def test_services_are_private_and_apart_from_those_of_another_home(installation):
    with embedded_services(installation, durable=False) as services:
        prepare_database(installation)

        with connect(installation) as connection:
            assert check_role(connection) == "brainhub"
            assert check_pgvector(connection)
            assert connection.execute("SELECT upper('é'), timezone('Asia/Shanghai', now())").fetchone()[0] == "É"
        with redis.from_url(installation.redis_url) as ours, redis.from_url(Installation.from_env().redis_url) as other:
            ours.set("whose", "ours")
            assert (ours.get("whose"), other.get("whose")) == (b"ours", None)
        assert stat.S_IMODE(installation.sockets.stat().st_mode) == 0o700
        assert [psutil.Process(service.process.pid).net_connections("inet") for service in services] == [[], []]


def test_data_survives_a_killed_server_whose_lock_file_names_a_live_stranger(installation):
    with embedded_services(installation, durable=False) as (postgres, valkey):
        prepare_database(installation)
        with connect(installation) as connection:
            connection.execute("SET synchronous_commit = on")
            connection.execute("CREATE TABLE notes AS SELECT '冷库' AS body")
        postgres.process.kill()
        postgres.process.wait()
        lock = postgres.data / "postmaster.pid"
        lock.write_text(lock.read_text().replace(str(postgres.process.pid), str(valkey.process.pid), 1))

        postgres.start()

        with connect(installation) as connection:
            assert connection.execute("SELECT body FROM notes").fetchall() == [("冷库",)]
