"""What an option is worth to an avatar, and why. Pure."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from avatars.character.values.names import holds, key_of

SHORTEST_HALF_LIFE, LONGEST_HALF_LIFE = 7, 18_250  # In days, with no patience and with all of it.
NEGLIGIBLE = 0.005


@dataclass(frozen=True, slots=True)
class Stance:
    thing: str
    worth: float
    why: str = ""


@dataclass(frozen=True, slots=True)
class Cause:
    cause: str
    effect: str
    delay_days: int = 0
    likelihood: float = 1
    prevents: bool = False


@dataclass(frozen=True, slots=True)
class Person:
    """What is remembered of whoever asks."""

    tastes: Sequence[Stance] = ()
    allergies: Sequence[str] = ()
    impressions: Sequence[str] = ()  # What they seem prone to.


class Ground(StrEnum):
    STANCE = "stance"
    CONSEQUENCE = "consequence"
    TASTE = "taste"
    IMPRESSION = "impression"
    ALLERGY = "allergy"
    BOUNDARY = "boundary"


@dataclass(frozen=True, slots=True)
class Reason:
    ground: Ground
    amount: float  # Its share of the utility.
    stance: Stance
    inherited_from: str = ""
    exception_to: str = ""
    chain: tuple[Cause, ...] = ()


@dataclass(frozen=True, slots=True)
class Appraisal:
    thing: str
    reasons: tuple[Reason, ...]

    @property
    def utility(self) -> float:
        return sum(reason.amount for reason in self.reasons)

    @property
    def barred(self) -> bool:
        return any(reason.ground in {Ground.ALLERGY, Ground.BOUNDARY} for reason in self.reasons)

    @property
    def is_personal(self) -> bool:
        return any(reason.ground in {Ground.TASTE, Ground.IMPRESSION, Ground.ALLERGY} for reason in self.reasons)

    @property
    def has_view(self) -> bool:
        """Whether the avatar's own values bear on it."""
        return any(reason.ground in {Ground.STANCE, Ground.CONSEQUENCE} for reason in self.reasons)


@dataclass
class Values:
    """Everything is found by the key of its usual name."""

    stances: dict[str, Stance] = field(default_factory=dict)
    classes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    causes: dict[str, list[Cause]] = field(default_factory=lambda: defaultdict(list))
    aliases: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # As they were written, other names included.

    @classmethod
    def of(
        cls,
        stances: Iterable[Stance] = (),
        classes: Iterable[tuple[str, str]] = (),
        causes: Iterable[Cause] = (),
        aliases: Iterable[tuple[str, str]] = (),
    ) -> "Values":
        values = cls()
        for alias, usual in aliases:
            if (old := values._learn(alias)) != (new := values._learn(usual)):
                values.aliases[old] = new
        values.stances = {values._learn(stance.thing): stance for stance in stances}
        for member, kind in classes:
            values.classes[values._learn(member)].append(values._learn(kind))
        for cause in causes:
            values.causes[values._learn(cause.cause)].append(cause)
            values._learn(cause.effect)
        return values

    def key(self, name: str) -> str:
        return self._usual(key_of(name))

    def lineage(self, key: str) -> list[str]:
        """The thing, and then its classes from the nearest up."""
        found = {key: None}
        queue = [key]
        for each in queue:
            queue += [kind for kind in self.classes.get(each, ()) if kind not in found]
            found |= dict.fromkeys(self.classes.get(each, ()))
        return list(found)

    def most_specific(self, keys: Sequence[str]) -> list[str]:
        """Of keys in the order of a lineage, those that are no class of another. In a circle, the nearest."""
        above = {kind for key in keys for kind in self.lineage(key)[1:]}
        return [key for key in keys if key not in above] or list(keys[:1])

    def spellings(self, key: str) -> list[str]:
        return [key, *(alias for alias in self.aliases if self._usual(alias) == key)]

    def _usual(self, key: str) -> str:
        while key in self.aliases:
            key = self.aliases[key]
        return key

    def _learn(self, name: str) -> str:
        self.names.setdefault(key_of(name), name)
        return self.key(name)


def discount(delay_days: float, patience: float) -> float:
    """Worth halves with each half-life: a week with no patience, a year in the middle, fifty years with all."""
    half_life = SHORTEST_HALF_LIFE * (LONGEST_HALF_LIFE / SHORTEST_HALF_LIFE) ** patience
    return 0.5 ** (delay_days / half_life)


def appraise(
    values: Values,
    thing: str,
    *,
    patience: float = 0.5,
    altruism: float = 0.5,
    person: Person | None = None,
    forbidden: Collection[str] = (),
) -> Appraisal:
    """`forbidden` names the things that fall under a boundary."""
    key, person = values.key(thing), person or Person()
    if {values.key(name) for name in forbidden}.intersection(values.lineage(key)):
        return Appraisal(thing, (Reason(Ground.BOUNDARY, 0, Stance(thing, -1)),))
    reasons = list(_held(values, values.stances, key, Ground.STANCE, 1))
    prone = {values.key(name) for name in person.impressions}
    for effect, weight, chain in _consequences(values, key, patience):
        through = chain[0].cause if values.key(chain[0].cause) != key else ""
        for held in _held(values, values.stances, effect, Ground.CONSEQUENCE, weight):
            reasons.append(Reason(held.ground, held.amount, held.stance, through, chain=chain))
            if altruism and effect in prone:
                amount = held.amount * altruism
                reasons.append(Reason(Ground.IMPRESSION, amount, Stance(chain[-1].effect, held.stance.worth)))
    if altruism:
        reasons += _held(values, {values.key(each.thing): each for each in person.tastes}, key, Ground.TASTE, altruism)
    reasons.sort(key=lambda reason: -abs(reason.amount))
    allergies = [Reason(Ground.ALLERGY, 0, Stance(name, -1)) for name in person.allergies if _has(values, key, name)]
    return Appraisal(thing, (*allergies, *reasons))


def ranked(appraisals: Iterable[Appraisal]) -> list[Appraisal]:
    """The best first. What is barred comes last, whatever it is worth."""
    return sorted(appraisals, key=lambda each: (each.barred, -each.utility))


def stance_on(values: Values, thing: str) -> float:
    """Its own worth or the one that it inherits, without its consequences."""
    return sum(each.amount for each in _held(values, values.stances, values.key(thing), Ground.STANCE, 1))


def _held(values: Values, stances: Mapping[str, Stance], key: str, ground: Ground, weight: float) -> Iterator[Reason]:
    """The most specific stances that cover a thing. Where several do, each has an equal say."""
    winners = values.most_specific([each for each in values.lineage(key) if each in stances])
    for winner in winners:
        stance, beaten = stances[winner], _overruled(values, stances, winner)
        yield Reason(
            ground,
            weight * stance.worth / len(winners),
            stance,
            inherited_from=stance.thing if winner != key else "",
            exception_to=stances[beaten[0]].thing if beaten else "",
        )


def _overruled(values: Values, stances: Mapping[str, Stance], key: str) -> list[str]:
    """The classes to which the stance on this thing is an exception."""
    return [
        kind for kind in values.lineage(key)[1:] if kind in stances and stances[kind].worth * stances[key].worth < 0
    ]


def _causes(values: Values, key: str) -> Iterator[Cause]:
    """Its own and its classes', the most specific for each effect. A class passes none on to its exceptions."""
    lineage = values.lineage(key)
    winners = values.most_specific([each for each in lineage if each in values.stances])
    excepted = {kind for winner in winners for kind in _overruled(values, values.stances, winner)} - {key}
    by_effect: dict[str, dict[str, Cause]] = defaultdict(dict)
    for kind in lineage:
        for cause in () if kind in excepted else values.causes.get(kind, ()):
            by_effect[values.key(cause.effect)][kind] = cause
    for causes in by_effect.values():
        yield causes[values.most_specific(list(causes))[0]]


def _consequences(values: Values, key: str, patience: float) -> Iterator[tuple[str, float, tuple[Cause, ...]]]:
    """Each effect once, by its strongest chain, so that a cycle ends. The weight is below 0 for what is prevented."""
    order, seen = count(), set()
    queue: list[tuple[float, int, str, float, tuple[Cause, ...]]] = [(-1, next(order), key, 1, ())]
    while queue:
        *_rank, reached, weight, chain = heapq.heappop(queue)
        if reached in seen:
            continue
        seen.add(reached)
        if chain:
            yield reached, weight, chain
        for cause in _causes(values, reached):
            onward = weight * cause.likelihood * discount(cause.delay_days, patience) * (-1 if cause.prevents else 1)
            if abs(onward) >= NEGLIGIBLE:
                heapq.heappush(queue, (-abs(onward), next(order), values.key(cause.effect), onward, (*chain, cause)))


def _has(values: Values, key: str, allergen: str) -> bool:
    """Errs on the safe side: "peanut butter" has peanuts, and so may "nuts"."""
    allergen_key = values.key(allergen)
    wholes = [spelling for kind in values.lineage(key) for spelling in values.spellings(kind)]
    named = any(holds(whole, part) for whole in wholes for part in values.spellings(allergen_key))
    return named or key in values.lineage(allergen_key)
