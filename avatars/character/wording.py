"""Each setting and each kind of evidence, in plain words."""

from django.utils.translation import gettext_lazy as _

EXPLANATIONS = {
    "openness": _("High: adds one of the expert's stories when it fits the question."),
    "conscientiousness": _("High: says where an answer can be checked."),
    "extraversion": _("High: invites more talk. Low: leaves out its opener and sign-off."),
    "agreeableness": _("High: welcomes a first question, and apologises when it does not know."),
    "neuroticism": _("How far abuse, failures and rejected answers lower its mood."),
    "patience": _("How much later effects count when it weighs options."),
    "obedience": _("High: follows “be brief” and “as a list”. Very high: for the rest of the conversation."),
    "altruism": _("How much the user's own good counts when it weighs options."),
    "hostility": _("How firmly it answers abuse. It changes nothing else."),
    "worry": _("High: suggests checking an answer of which it is less sure."),
    "rumination": _("How slowly a mood fades: by half in ten minutes, up to a day."),
}
SIGNALS = {
    "answered": _("Answers rejected: %(rejected)d of %(judged)d."),
    "trusted": _("Answers rejected: only %(rejected)d of %(judged)d."),
    "unknown": _("“I don't know” rejected: %(rejected)d of %(judged)d."),
    "form": _("Answers rejected where a form was asked for: %(rejected)d of %(judged)d."),
    "abuse": _("Replies to abuse rejected by experts: %(rejected)d of %(judged)d."),
}
MOODS = {"cheerful": _("cheerful"), "subdued": _("subdued"), "even": _("even-tempered")}
