"""The gate's findings in words. They are stored as codes, so that each reader gets their own language."""

from typing import Any

from django.utils.translation import gettext_lazy as _

TESTS = {"layer": _("Layer rule"), "conflict": _("Conflict"), "replay": _("Replay"), "flow": _("Flow")}

# By code, or by code and whether it passed.
WORDS: dict[Any, Any] = {
    "never": _("a boundary never travels."),
    "scope": _("the receiver lies outside the lesson's scope."),
    "quarantined": _("its sender is in quarantine."),
    "needs": _("the receiver lacks %(count)d of the skills that it needs."),
    ("relevance", True): _("relevance to the receiver is %(value).2f, above %(limit).2f."),
    ("relevance", False): _("relevance to the receiver is %(value).2f, and must be above %(limit).2f."),
    ("proficiency", True): _("proficiency is %(value).2f, above %(limit).2f."),
    ("proficiency", False): _("proficiency is %(value).2f, and must be above %(limit).2f."),
    "abstraction": _("abstraction is %(count)d, and %(least)d is needed."),
    "overlap": _("overlap with the receiver's skills is %(value).2f, and must be above %(limit).2f."),
    "free": _("rules travel freely within their scope."),
    ("compatible", True): _("it agrees with the receiver's recent answers, and is taken up gradually."),
    ("compatible", False): _("the receiver's recent answers went worse this way."),
    "same_domain": _("the receiver is in the same domain."),
    "other_domain": _("the receiver is in another domain, so it goes on trial."),
    "low_trust": _("its sender's trust is only %(value).2f, so it goes on trial."),
    "proven": _("it has been verified often enough, or an expert has shared it."),
    "no_conflict": _("%(value).2f, below %(limit).2f."),
    "boundary": _("%(value).2f, and must be below %(limit).2f. It crosses one of the receiver's boundaries."),
    "stance": _("%(value).2f, and must be below %(limit).2f. It recommends what the receiver is firmly against."),
    "skill": _("%(value).2f, and must be below %(limit).2f. A skill there answers the same request differently."),
    "belief": _("%(value).2f, and must be below %(limit).2f. It contradicts a belief held in the receiver's domain."),
    "document": _("%(value).2f, and must be below %(limit).2f. The receiver's documents answer this differently."),
    "nothing_to_replay": _("the receiver has no confirmed answers to run again, so it goes on trial."),
    ("replay", True): _("confirmed answers run again: %(count)d. None turned wrong."),
    ("replay", False): _("confirmed answers run again: %(count)d. Turned wrong: %(broken)d."),
    "trial_passed": _("it passed its trial, with %(count)d of %(total)d verified uses right."),
    "gone": _("the lesson has been withdrawn, archived or has expired."),
    "own": _("the receiver is where this lesson comes from."),
    "paused": _("all flows are paused."),
    "approval": _("transfers in this workspace wait for approval."),
}


def word(finding: dict[str, Any]) -> str:
    words = WORDS.get(finding["code"]) or WORDS[finding["code"], finding["passed"]]
    return _("%(test)s: %(result)s") % {"test": TESTS[finding["test"]], "result": words % finding}
