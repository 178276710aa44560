"""The tags of the brain's pages."""

from datetime import datetime
from typing import Any

from django import template
from django.template import Context
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from brainhub.brain.models import Holding, Insight, Layer, Transfer
from brainhub.brain.reports import advice, health, words
from brainhub.brain.selectors import STEWARDS
from brainhub.brain.sharing import reasons
from brainhub.events.models import Job
from brainhub.tenants.actors import Actor
from brainhub.web.templatetags.ui import when

register = template.Library()

TOPICS = ("transfer", "insight", "holding", "brain", "mind", "avatar", "policy", "flow", "reset")
TONES = {"applied": "good", "active": "good", "on_trial": "accent", "pending": "warning", "rolled_back": "bad"}

register.filter("grade", health.grade)
register.simple_tag(advice.measure_url)


@register.simple_tag
def brain_events(*more: str) -> str:
    """An htmx trigger for whatever changes the brain, and for a page that has fallen behind."""
    return ", ".join(f"live:{topic} from:body delay:200ms" for topic in (*TOPICS, *more))


@register.simple_tag(takes_context=True)
def refreshes(context: Context, element_id: str, *more: str) -> str:
    """The attributes with which a part of the page keeps itself up to date."""
    attributes = 'hx-get="{}" hx-trigger="{}" hx-select="#{}" hx-swap="outerHTML" hx-disinherit="*"'
    return format_html(attributes, context["request"].get_full_path(), brain_events(*more), element_id)


@register.simple_tag
def status_badge(subject: Any) -> str:
    """For a transfer, a holding, or an insight that a selector has given a `status`."""
    if isinstance(subject, Transfer):
        declined = subject.ending == Transfer.Ending.DECLINED
        label = subject.get_ending_display() if declined else subject.get_status_display()
    elif isinstance(subject, Insight) and not subject.is_live:
        return format_html(
            '<span class="badge neutral">{}</span>', _("Withdrawn") if subject.withdrawn_at else _("Expired")
        )
    else:
        label = str(Holding.Status(subject.status).label)
    return format_html('<span class="badge {}">{}</span>', TONES.get(subject.status, "neutral"), label)


@register.simple_tag
def layer_name(layer: str) -> str:
    return format_html('{} <span class="code">{}</span>', Layer(layer).label, layer)


@register.simple_tag
def recent(moment: datetime) -> str:
    """The time of what happened in the last few hours, and the date of anything older."""
    return when(moment, "time" if (timezone.now() - moment).total_seconds() < 12 * 3600 else "date")


@register.filter
def stewards(actor: Actor) -> bool:
    return actor.can(*STEWARDS)


@register.filter
def layer_words(layer: str) -> words.Words:
    return words.LAYERS[layer]


@register.filter
def flow_label(job: Job) -> str:
    return str(words.FLOWS[job.arguments["flow"]].label)


@register.filter
def counted(report: dict[str, Any] | None) -> list[words.Count]:
    return words.counts_of(report or {})


@register.filter
def finding_words(finding: dict[str, Any]) -> str:
    return reasons.word(finding)


@register.filter
def chief_reason(transfer: Transfer) -> str:
    """Why it ended, or the first test that it failed."""
    if transfer.ending:
        return transfer.ending_note or (
            "" if transfer.ending == Transfer.Ending.DECLINED else transfer.get_ending_display()
        )
    return next((reasons.word(finding) for finding in transfer.findings if not finding["passed"]), "")
