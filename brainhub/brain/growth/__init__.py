"""How the brain grows and forgets. See docs/brain-growth.md."""

from brainhub.brain.growth.authoring import rule_edit, rule_write
from brainhub.brain.growth.dreaming import dream
from brainhub.brain.growth.forgetting import holding_forget, holding_restore, insight_mark_important
from brainhub.brain.growth.raising import distill, elevate
from brainhub.brain.growth.strength import strength_fold

__all__ = [
    "distill",
    "dream",
    "elevate",
    "holding_forget",
    "holding_restore",
    "insight_mark_important",
    "rule_edit",
    "rule_write",
    "strength_fold",
]
