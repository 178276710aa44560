"""Whether a change made in one process holds in all of them, although each keeps minds in memory."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from benchmarks.load.cluster import Cluster
from benchmarks.load.crowd import Crowd
from benchmarks.load.workspaces import Workspace, comes_true

QUESTION, REPLY = "Where can I park my van?", "Park behind the blue gate."
PUSH_SECONDS = 10  # Well under the time after which a socket would look by itself.


async def rollback_reaches_all(crowd: Crowd, cluster: Cluster, workspace: Workspace, url: str) -> None:
    """Sends a lesson to a second avatar and takes it back, both through the web process at `url`."""
    teacher, pupil = workspace.avatars[:2]
    lesson = {"name": "Parking", "examples": [QUESTION], "response": REPLY}
    skill = await crowd.call(workspace, "POST", f"avatars/{teacher}/skills", url, **lesson)
    await crowd.call(workspace, "POST", f"avatars/{pupil}/tests", questions=[{"question": QUESTION, "expected": REPLY}])
    transfer = await crowd.call(workspace, "POST", "transfers", url, insight=skill["id"], to=pupil)
    if not all((known := await _known_in_each(crowd, cluster, workspace, pupil)).values()):
        crowd.problems.append(f"A transfer did not reach every process: {known}")
    await crowd.call(workspace, "POST", f"transfers/{transfer['id']}/rollback", url, reason="A trial")
    await _heard_by_all(crowd, workspace, "transfer.rolled_back", transfer["id"])
    if any((known := await _known_in_each(crowd, cluster, workspace, pupil)).values()):
        crowd.problems.append(f"A rollback did not reach every process: {known}")


async def _known_in_each(crowd: Crowd, cluster: Cluster, workspace: Workspace, avatar: str) -> dict[str, bool]:
    """A web process is asked the question, and a worker runs it as a test."""
    known = {}
    for url in cluster.urls:
        answer = await crowd.call(workspace, "POST", f"avatars/{avatar}/ask", url, question=QUESTION)
        known[url] = REPLY in answer["text"]
    for number, worker in enumerate(cluster.workers, 1):
        with _paused([other for other in cluster.workers if other != worker]):
            job = (await crowd.call(workspace, "POST", f"avatars/{avatar}/tests/runs"))["job"]

            async def has_finished(job: str = job) -> bool:
                return bool((await crowd.call(workspace, "GET", f"jobs/{job}"))["finished_at"])

            if not await comes_true(has_finished):
                crowd.problems.append(f"Worker {number} did not run a job.")
        await _heard_by_all(crowd, workspace, "job.done", job)
        runs = await crowd.call(workspace, "GET", f"avatars/{avatar}/tests/runs")
        known[f"worker {number}"] = bool(runs["results"][0]["passed"])
    return known


async def _heard_by_all(crowd: Crowd, workspace: Workspace, kind: str, subject: str) -> None:
    async def all_have() -> bool:
        return all((kind, subject) in each.heard for each in crowd.listeners if each.workspace == workspace)

    began = time.monotonic()
    if not await comes_true(all_have, seconds=PUSH_SECONDS, every=0.02):
        crowd.problems.append(f"The event {kind} was not pushed to every live socket of its workspace.")
    crowd.seconds[kind].append(time.monotonic() - began)
    if any((kind, subject) in each.heard for each in crowd.listeners if each.workspace != workspace):
        crowd.problems.append(f"The event {kind} reached another workspace.")


@contextmanager
def _paused(processes: list[psutil.Process]) -> Iterator[None]:
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()
