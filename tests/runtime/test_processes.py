import os

import psutil
import pytest

from brainhub.runtime.embedded import claim_home
from brainhub.runtime.errors import RuntimeProblem
from brainhub.runtime.processes import Child, find, forget, is_alive, stop_orphans
from brainhub.runtime.supervisor import Watch, restart_delay, rotate, supervise


@pytest.fixture
def start(installation):
    children = []

    def start(script):
        child = Child(installation, "job", ["sh", "-c", script])
        child.grace = 0.1
        children.append(child)
        child.start()
        return child

    yield start
    for child in children:
        child.stop()


def test_a_stubborn_child_is_stopped_with_its_own_children(start):
    child = start("trap '' TERM; sleep 600 & echo $!; wait")
    child.wait_until(lambda: child.log.read_text().endswith("\n"), seconds=60)
    family = [psutil.Process(child.process.pid), psutil.Process(int(child.log.read_text()))]

    child.stop()

    assert not any(map(is_alive, family))


def test_an_orphan_is_found_by_its_record_and_stopped(installation, start):
    child = start("exec sleep 600")
    forget(installation, "supervisor")

    stop_orphans(installation)

    assert not child.running


def test_a_stranger_with_a_recorded_process_id_is_left_alone(installation, start):
    stranger = start("exec sleep 600")
    _, another_birth = (installation.run / "supervisor.pid").read_text().split()
    (installation.run / "job.pid").write_text(f"{stranger.process.pid} {another_birth}")
    (installation.run / "supervisor.pid").write_text("torn")

    assert find(installation, "job") is None
    stop_orphans(installation)

    assert stranger.running


def test_a_home_can_be_claimed_only_once(installation):
    with pytest.raises(RuntimeProblem, match=f"already running.*process {os.getpid()}"), claim_home(installation):
        pass


def test_a_dying_child_is_shown_and_restarted(start):
    reports = []
    watch = Watch(start("echo broken; exit 1"), reports.append, echo=True)

    supervise([watch], until=lambda: reports.count("job | broken") == 2)

    assert any("The job process ended" in report for report in reports)


def test_restarts_slow_down_to_a_limit_until_a_child_stays_up():
    delays = [0.0]
    for _ in range(8):
        delays.append(restart_delay(previous=delays[-1], lived=1))

    assert delays[1:] == [0.5, 1, 2, 4, 8, 16, 30, 30]
    assert restart_delay(previous=30, lived=3600) == 0.5


def test_a_long_log_moves_aside_while_its_writer_carries_on(tmp_path):
    log = tmp_path / "web.log"
    with log.open("ab", buffering=0) as writer:
        writer.write(b"old line\n")
        rotate(log, limit=5)
        writer.write(b"new\n")
        rotate(log, limit=5)

    assert (log.read_text(), (tmp_path / "web.log.1").read_text()) == ("new\n", "old line\n")
