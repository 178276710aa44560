"""Whether an avatar may speak first, now. Pure."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from avatars.chat.models.initiative import Urgency

PAUSE = timedelta(minutes=2)
ABSENCE = timedelta(minutes=30)  # After this, a message begins a new visit.
CALM = timedelta(hours=6)  # After a red flag or another hand-off.
STALE = timedelta(days=14)
EXPIRY = timedelta(days=90)


class Hold(TextChoices):
    NOT_OPTED_IN = "not_opted_in", _("The user has not turned follow-ups on.")
    NOT_DUE = "not_due", _("Its time has not come.")
    WITH_PERSON = "with_person", _("A person has the conversation.")
    RED_FLAG = "red_flag", _("The user was handed off a short while ago.")
    QUIET_HOURS = "quiet_hours", _("These are the user's quiet hours.")
    CAP = "cap", _("The user has had enough follow-ups for today.")
    NO_PAUSE = "no_pause", _("It waits for a pause.")
    NO_VISIT = "no_visit", _("It waits for the user's next visit.")
    NO_SUBJECT = "no_subject", _("It waits for the subject to come up.")


@dataclass(frozen=True, slots=True)
class Situation:
    now: datetime  # In the user's zone.
    opted_in: bool = True
    quiet_from: time | None = None
    quiet_until: time | None = None
    daily_cap: int = 3
    sent_today: int = 0
    with_person: bool = False
    handed_off_at: datetime | None = None
    spoke_at: datetime | None = None  # The user, to this avatar.
    awaits_reply: bool = False  # The avatar's last words were a question.
    arrived_at: datetime | None = None  # When this visit began. Known only just after the user has spoken.


def holds(situation: Situation, *, urgency: str, due_at: datetime, on_subject: bool = False) -> tuple[Hold, ...]:
    """All that stands in the way. No urgency overrides the user's settings, a person or a red flag."""
    now = situation.now
    silence = now - situation.spoke_at if situation.spoke_at else ABSENCE
    has_returned = situation.arrived_at is not None and situation.arrived_at > due_at
    applies = {
        Hold.NOT_OPTED_IN: not situation.opted_in,
        Hold.NOT_DUE: now < due_at,
        Hold.WITH_PERSON: situation.with_person,
        Hold.RED_FLAG: situation.handed_off_at is not None and now - situation.handed_off_at < CALM,
        Hold.QUIET_HOURS: is_quiet(now.time(), situation.quiet_from, situation.quiet_until),
        Hold.CAP: situation.sent_today >= situation.daily_cap,
        Hold.NO_PAUSE: urgency == Urgency.PAUSE and silence < (ABSENCE if situation.awaits_reply else PAUSE),
        Hold.NO_VISIT: urgency == Urgency.VISIT and (not has_returned or situation.awaits_reply),
        Hold.NO_SUBJECT: urgency == Urgency.SUBJECT and (not on_subject or situation.awaits_reply),
    }
    return tuple(hold for hold, stands in applies.items() if stands)


def is_quiet(clock: time, start: time | None, end: time | None) -> bool:
    if start is None or end is None:
        return False
    return start <= clock < end if start <= end else clock >= start or clock < end


def visit_start(spoken: list[datetime]) -> datetime:
    """When the latest run of messages began. They come newest first."""
    start = spoken[0]
    for earlier in spoken[1:]:
        if start - earlier >= ABSENCE:
            break
        start = earlier
    return start


def day_after(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), zone)
