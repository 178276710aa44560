"""What the clients were told, against what the database and the files hold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

ONCE_EACH = ("document.added", "document.ready", "answer.given", "avatar.created", "job.done")


class Write(NamedTuple):
    """One request, known by a text that no other has."""

    tenant: UUID
    kind: str
    text: str


def problems_in(tenant: UUID, *, acknowledged: Iterable[Write], heard: list[int]) -> Iterator[str]:
    from brainhub.events.models import Job
    from brainhub.tenants.journal import journal_read
    from brainhub.tenants.scope import tenant_scope
    from knowledge.library.models import Document

    with tenant_scope(tenant):
        stored = Counter(Write(tenant, kind, text) for kind, texts in _stored().items() for text in texts)
        for write in acknowledged:
            if write.tenant == tenant and (times := stored[write]) != 1:
                yield f"{f'Applied {times} times' if times else 'Lost'}: the {write.kind} “{write.text}”."
        for job in Job.objects.exclude(status=Job.Status.DONE):
            yield f"The job {job.kind} is {job.status} after {job.attempts} attempts. {job.error}"
        for document in Document.objects.all():
            if document.status != Document.Status.READY or (passages := document.passages.count()) != 1:
                detail = f"has {passages} passages" if document.status == Document.Status.READY else document.status
                yield f"The document {document.filename}, of one paragraph: {detail}."
        journal = list(journal_read())
        for (kind, subject), times in Counter((entry.kind, entry.subject) for entry in journal).items():
            if kind in ONCE_EACH and times > 1:
                yield f"The journal has {kind} {times} times for {subject}."
        if heard != [entry.position for entry in journal]:
            yield f"A live socket heard {len(heard)} events, not the journal's {len(journal)} once each and in order."


def _stored() -> dict[str, Iterable[str]]:
    from avatars.chat.models import Message
    from avatars.profiles.models import Avatar
    from brainhub.brain.models import Feedback, Version
    from knowledge.library.models import Document

    files = [document.file for document in Document.objects.all()]
    asked = Message.objects.filter(role=Message.Role.USER)
    return {
        "upload": [b"".join(file.chunks()).decode() for file in files if file.storage.exists(file.name)],
        "question": asked.values_list("conversation__end_user__name", flat=True),
        "correction": Feedback.objects.values_list("correction", flat=True),
        "skill": Version.objects.values_list("name", flat=True),
        "avatar": Avatar.objects.values_list("name", flat=True),
    }
