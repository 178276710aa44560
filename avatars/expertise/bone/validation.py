"""What makes the text of an avatar's rules unfit to save."""

from hashlib import sha256

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from avatars.expertise.skeleton import Skeleton, skeleton_of
from avatars.expertise.vocabulary import Role, Vocabulary
from brainhub.brain.growth.wording import fault_at, rule_error
from brainhub.rules import RuleError


def skeleton_checked(vocabulary: Vocabulary, text: str) -> Skeleton:
    """Raises a ValidationError under `text`, whose `params` hold the line and the column."""
    try:
        skeleton = skeleton_of(vocabulary, text)
    except RuleError as error:
        raise ValidationError({"text": rule_error(error)}) from None
    for rule in skeleton.rules:
        for conclusion in rule.conclusions:
            term = skeleton.vocabulary.get(conclusion.name) if conclusion.forbids else None
            if conclusion.forbids and (term is None or term.role != Role.OUTCOME):
                message = _("Only an outcome can be forbidden, and “%(name)s” is none of these: %(outcomes)s.")
                outcomes = ", ".join(each.name for each in skeleton.vocabulary.outcomes) or "conclusion, treatment"
                message %= {"name": conclusion.name, "outcomes": outcomes}
                raise ValidationError({"text": fault_at(rule.line, rule.column, message, code="not_an_outcome")})
    return skeleton


def place_of(refusal: ValidationError) -> dict[str, int]:
    """The line and the column of a fault in the text. Empty for any other refusal."""
    params = next((error.params for error in refusal.update_error_dict({}).get("text", ())), None) or {}
    return {name: params[name] for name in ("line", "column") if name in params}


def revision_of(text: str) -> str:
    """Tells one text from another, so that a save can say which it was made from."""
    return sha256(text.encode()).hexdigest()[:16]
