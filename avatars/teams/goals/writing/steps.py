"""The goal `write`. Each step takes the notes that the one before it left."""

from collections import Counter
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from avatars.chat.initiative.words import in_language_of
from avatars.teams.goals.moves import Done, Fail, Handler, Move, Part, Split, handles
from avatars.teams.goals.writing import arranging
from avatars.teams.goals.writing.material import Reader, notes_on, readers_of, still_there
from avatars.teams.goals.writing.notes import (
    Flaw,
    Note,
    citations_of,
    notes_in,
    paragraphs_of,
    prose_of,
    size_of,
    state_of,
    topic_of,
)
from avatars.teams.goals.writing.pieces import Block, finished
from avatars.teams.goals.writing.rewording import reworded
from avatars.teams.models import Goal, Step
from brainhub.language.encoders import default_encoder
from brainhub.language.text import language_of
from brainhub.providers.services import has_provider
from knowledge.library.search import MAX_HITS

DEFAULT_LENGTHS = {"en": 600, "zh": 1000}
MAX_LENGTH = 20_000
FIRST_PASSAGES = 24
ENOUGH = 0.85  # Of the length that was asked for.


def speaks(kind: str) -> Callable[[Handler], Handler]:
    """Registers a handler that works in the language of its goal."""

    def register(handler: Handler) -> Handler:
        def in_its_language(step: Step, parts: Sequence[Step]) -> Move:
            with in_language_of(step.goal.text):
                return handler(step, parts)

        return handles(kind)(in_its_language)

    return register


@speaks("write")
def write(step: Step, parts: Sequence[Step]) -> Move:
    goal, topic = step.goal, topic_of(step.goal.text)
    if not (length := _length(goal)):
        return Fail(_("Give the length as a whole number from 1 to %(count)d.") % {"count": MAX_LENGTH})
    if not parts and any(map(Reader(goal.avatar).declines, (topic, goal.text))):
        return Fail(_("This avatar does not speak about that subject."))
    stages = [
        Part("write.search", _("Search the libraries for “%(topic)s”") % {"topic": topic}),
        Part("write.adopt", _("Adopt what is on the subject, new and not in doubt")),
        Part("write.tag", _("Tag each paragraph")),
        Part("write.cluster", _("Group the paragraphs by theme")),
        Part("write.outline", _("Draw up the outline")),
    ]
    if failed := next(
        (each for each in parts if each.status == Step.Status.FAILED and each.kind != "write.reword"), None
    ):
        return Fail(failed.result)
    if len(parts) < len(stages):
        return Split([stages[len(parts)]])
    notes = _notes_so_far(step)
    if len(parts) == len(stages):
        if arranging.length_of(notes, language_of(goal.text)) < length:
            return Split([Part("write.expand", _("Expand to length"), {"length": length})])
        return Split([Part("write.trim", _("Trim to length"), {"length": length})])
    if parts[-1].kind != "write.reword" and notes and has_provider():
        task = _("Reword “%(section)s”")
        return Split(
            [Part("write.reword", task % {"section": s}, {"section": s}) for s in arranging.sections_of(notes)]
        )
    wordings = {each["place"]: each["text"] for part in parts for each in part.state.get("wordings", [])}
    return _piece(topic, still_there(notes), wordings, length, language_of(goal.text))


@speaks("write.search")
def search(step: Step, parts: Sequence[Step]) -> Move:
    notes = notes_on(topic_of(step.goal.text), readers=readers_of(step.goal.avatar), passages=FIRST_PASSAGES)
    if not notes:
        return Fail(_nothing())
    counts = {"sentences": len(notes), "documents": len({note.document_id for note in notes})}
    return _passed_on(_("Sentences found: %(sentences)d. Documents: %(documents)d.") % counts, notes)


@speaks("write.adopt")
def adopt(step: Step, parts: Sequence[Step]) -> Move:
    judged = arranging.without_repeats(_notes_so_far(step))
    kept = [note for note in judged if not note.flaw]
    return (
        _passed_on(adoption_told(judged), kept, cited=True) if kept else Fail(f"{_nothing()} {adoption_told(judged)}")
    )


@speaks("write.tag")
def tag(step: Step, parts: Sequence[Step]) -> Move:
    notes = arranging.tagged(_notes_so_far(step), topic_of(step.goal.text))
    tags = Counter(tag for paragraph in paragraphs_of(notes) for tag in paragraph[0].tags)
    return _passed_on(", ".join(tag for tag, _count in tags.most_common(20)), notes)


@speaks("write.cluster")
def cluster(step: Step, parts: Sequence[Step]) -> Move:
    notes = arranging.clustered(_notes_so_far(step), default_encoder().encode)
    return _passed_on("; ".join(f"{name} ({len(each)})" for name, each in arranging.sections_of(notes).items()), notes)


@speaks("write.outline")
def outline(step: Step, parts: Sequence[Step]) -> Move:
    notes = arranging.outlined(_notes_so_far(step), _length(step.goal))
    return _passed_on("\n".join(f"{n}. {name}" for n, name in enumerate(arranging.sections_of(notes), 1)), notes)


@speaks("write.expand")
def expand(step: Step, parts: Sequence[Step]) -> Move:
    """Searches deeper, and makes room for further sections. It never pads."""
    topic, length = topic_of(step.goal.text), _length(step.goal)
    found = arranging.without_repeats(notes_on(topic, readers=readers_of(step.goal.avatar), passages=MAX_HITS))
    notes = arranging.tagged([note for note in found if not note.flaw], topic)
    return _fitted(step, arranging.outlined(arranging.clustered(notes, default_encoder().encode), 4 * length))


@speaks("write.trim")
def trim(step: Step, parts: Sequence[Step]) -> Move:
    return _fitted(step, _notes_so_far(step))


@speaks("write.reword")
def reword(step: Step, parts: Sequence[Step]) -> Move:
    paragraphs = arranging.sections_of(_notes_so_far(step)).get(step.constraints["section"], [])
    texts = reworded([prose_of(each) for each in paragraphs], Reader(step.goal.avatar))
    wordings = [
        {"document_id": paragraph[0].document_id, "place": _place(paragraph), "text": text}
        for paragraph, text in zip(paragraphs, texts, strict=True)
        if text
    ]
    told = _("Reworded: %(reworded)d. Kept in the source's words: %(kept)d.")
    return Done(told % {"reworded": len(wordings), "kept": texts.count("")}, state={"wordings": wordings})


def adoption_told(notes: Sequence[Note]) -> str:
    flaws = Counter(note.flaw for note in notes)
    return _(
        "Sentences adopted: %(adopted)d. Off the subject: %(off_subject)d. Repeated: %(repeated)d. "
        "In doubt: %(doubted)d. Against a boundary or a stance: %(barred)d."
    ) % {"adopted": flaws[""], **{flaw.value: flaws[flaw.value] for flaw in Flaw}}


def _length(goal: Goal) -> int:
    """0 where what was given is no length."""
    given = goal.options.get("length")
    written = str(DEFAULT_LENGTHS[language_of(goal.text)] if given in (None, "") else given)
    return int(written) if written.isdecimal() and len(written) < 9 and int(written) <= MAX_LENGTH else 0


def _notes_so_far(step: Step) -> list[Note]:
    earlier = Step.objects.filter(parent=step.parent_id or step.pk, state__has_key="notes")
    return notes_in(earlier.latest("created_at").state)


def _passed_on(result: str, notes: Sequence[Note], *, cited: bool = False) -> Done:
    who = ", ".join(dict.fromkeys(note.supplied_by for note in notes))[:200]
    return Done(result, citations_of(notes) if cited else (), state=state_of(notes), who=who)


def _fitted(step: Step, notes: Sequence[Note]) -> Done:
    language = language_of(step.goal.text)
    kept = arranging.trimmed(notes, _length(step.goal), language)
    sizes = {"before": arranging.length_of(_notes_so_far(step), language), "after": arranging.length_of(kept, language)}
    return _passed_on(_("Words before: %(before)d. After: %(after)d.") % sizes, kept)


def _place(paragraph: Sequence[Note]) -> str:
    return f"{paragraph[0].document_id}:{paragraph[0].start}:{len(paragraph)}"


def _nothing() -> str:
    return _("The libraries hold nothing that can be used on this subject.")


def _piece(topic: str, notes: Sequence[Note], wordings: dict[str, str], length: int, language: str) -> Move:
    if not notes:
        return Fail(_nothing())
    blocks = [Block("heading", topic[:1].upper() + topic[1:], 1)]
    for name, paragraphs in arranging.sections_of(notes).items():
        blocks.append(Block("heading", name, 2))
        for each in paragraphs:
            blocks.append(Block("paragraph", wordings.get(_place(each)) or prose_of(each), 0, citations_of(each)))
    size = sum(size_of(block.text, language) for block in blocks if block.citations)
    if size < ENOUGH * length:
        short = _("The material falls short: it gives %(size)d of the %(length)d words that were asked for.")
        blocks.append(Block("note", short % {"size": size, "length": length}))
    return finished(blocks)
