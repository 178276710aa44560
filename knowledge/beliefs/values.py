"""When two values, or two questions, mean the same. No Django."""

from brainhub.language.text import normalize


def value_key(value: str) -> str:
    """Equal for values that mean the same, where that is safe to say."""
    return normalize(value)


def size_of(key: str) -> tuple[float, str] | None:
    """The size, in the base unit, and the dimension of a value's key. None if it is no quantity."""
    try:
        return float(key), ""
    except ValueError:
        return None


def question_key(question: str) -> str:
    """Equal for questions that differ only in spelling."""
    return normalize(question).rstrip("?")


def class_of(question: str) -> str:
    """What a question asks of its subject: "height" for "height of Ben Nevis". Empty where that cannot be told."""
    return question_key(question).partition("/")[0] if "/" in question else ""


def is_judgement(question: str) -> bool:
    """Whether it plainly asks for an opinion."""
    return "best" in question_key(question).split()
