"""What a lesson lacks before it is uploaded to the central brain. Pure."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from brainhub.brain.models import Insight, Layer, Policy, Scope
from brainhub.brain.records import Track


def obstacles(insight: Insight) -> list[str]:
    """What no waiting and no "Share now" gets past."""
    if insight.layer not in {Layer.SKILL, Layer.THOUGHT}:
        return [_("Only skills and thoughts are uploaded.")]
    checks = {
        _("Its scope is this avatar only."): insight.scope == Scope.AVATAR,
        _("It has expired or been withdrawn."): not insight.is_live,
        _("Its avatar is in quarantine."): insight.origin.quarantined_at is not None,
    }
    return [words for words, applies in checks.items() if applies]


def lacks(insight: Insight, track: Track, policy: Policy) -> list[str]:
    """Empty once the next upload will take it. `track` is its record with its own avatar."""
    missing = obstacles(insight)
    if missing or insight.vouched:
        return missing
    if (count := policy.upload_verifications + 1 - track.verifications) > 0:
        words = ngettext("It needs %(count)d more verification.", "It needs %(count)d more verifications.", count)
        missing.append(words % {"count": count})
    if track.success_rate is not None and track.success_rate <= policy.upload_success:
        rates = {"rate": f"{track.success_rate:.0%}", "limit": f"{policy.upload_success:.0%}"}
        missing.append(_("Its success rate is %(rate)s, and must be above %(limit)s.") % rates)
    return missing
