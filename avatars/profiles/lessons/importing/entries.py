"""What a file is read into: questions with their answers, and the rows that gave none."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    row: int  # A sheet's row, a text's line, or a message's position in JSON.
    sheet: str = ""


@dataclass(frozen=True, slots=True)
class Pair:
    place: Place
    questions: tuple[str, ...]
    answer: str
    name: str = ""
    scope: str = ""


@dataclass(frozen=True, slots=True)
class Problem:
    place: Place
    message: str  # Never quotes the file, since it is kept with the job.


Entry = Pair | Problem
