"""What the services of cases and findings share."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from avatars.expertise.changes import expertise_save, training_queue
from avatars.expertise.flesh.kinds import values_in
from avatars.expertise.flesh.lexicon import Lexicon
from avatars.expertise.flesh.limits import MAX_NAME, MAX_TERMS, MAX_VALUES
from avatars.expertise.flesh.messages import excerpt
from avatars.expertise.flesh.stored import readable, stored_values
from avatars.expertise.models import Expertise
from avatars.expertise.selectors import skeleton_get
from avatars.expertise.skeleton import skeleton_of
from avatars.expertise.vocabulary import Kind, Term, Vocabulary
from brainhub.formats.decoding import clean
from brainhub.rules import RuleError
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

WRITERS = (Ability.TEACH, Ability.BUILD)


def lexicon_of(expertise: Expertise) -> Lexicon:
    return Lexicon(Vocabulary.from_json(expertise.terms), skeleton_get(expertise).vocabulary)


def short_text(text: object) -> str:
    """A name, on one line and fit to be stored."""
    line = " ".join(clean(str(text)).split())
    if len(line) > MAX_NAME:
        parts = {"text": excerpt(line), "limit": MAX_NAME}
        raise ValidationError(_("“%(text)s” is longer than %(limit)d characters.") % parts)
    return line


def terms_extend(expertise: Expertise, lexicon: Lexicon, terms: list[Term]) -> None:
    """Puts the terms that new cases bring into the vocabulary."""

    def with_past(term: Term) -> Term:
        before = lexicon.stored.named(term.name)
        if before and before.kind != term.kind and term.kind in (Kind.CHOICE, Kind.SET):
            return term.with_values(values_in(readable(term, stored_values(expertise.avatar, term.name))))
        return term

    vocabulary_set(expertise, lexicon.with_terms([with_past(term) for term in terms]))


def vocabulary_set(expertise: Expertise, vocabulary: Vocabulary) -> None:
    if len(vocabulary.terms) > MAX_TERMS:
        raise ValidationError(_("An avatar can have at most %(limit)d findings and outcomes.") % {"limit": MAX_TERMS})
    if crowded := next((term for term in vocabulary if len(term.values) > MAX_VALUES), None):
        parts = {"name": crowded.name, "limit": MAX_VALUES}
        raise ValidationError(_("“%(name)s” would have more than %(limit)d different values.") % parts)
    try:
        skeleton_of(vocabulary, expertise.rules)
    except RuleError as error:
        raise ValidationError(_("With these names, the rules would go round in a circle.")) from error
    expertise.terms = vocabulary.to_json()


def change_finish(kind: str, *, actor: Actor, expertise: Expertise) -> None:
    expertise_save(expertise)
    training_queue(actor=actor, avatar=expertise.avatar)
    emit(kind, subject=expertise.avatar, actor=actor, name=expertise.avatar.name)
