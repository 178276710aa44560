"""How far a lesson may travel. Pure."""

from collections.abc import Iterable

from brainhub.brain.models import Scope


def lineage(path: str) -> list[str]:
    """A domain and all above it: `a`, `a/b`."""
    parts = path.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def reaches(scope: str, path: str, receiver_path: str) -> bool:
    """Whether a lesson from the domain `path` may go to another avatar in `receiver_path`."""
    return scope == Scope.TENANT or (scope == Scope.DOMAIN and path in lineage(receiver_path))


def may_meet(scope: str, path: str, other_scope: str, other_path: str) -> bool:
    """Whether some avatar could receive both lessons."""
    return reaches(scope, path, other_path) or reaches(other_scope, other_path, path)


def kinship(path: str, other: str) -> float:
    """1 where one domain lies within the other, 0 where they share no root, and in between for cousins."""
    ours, theirs = lineage(path), lineage(other)
    shared = len(set(ours) & set(theirs))
    return 0.5 + 0.5 * shared / min(len(ours), len(theirs)) if shared else 0


def narrowest(scopes: Iterable[str]) -> Scope:
    return Scope(min(scopes, key=Scope.values.index))
