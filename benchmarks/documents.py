"""Whether files yield the text that they should.

    uv run python benchmarks/documents.py DATA_FOLDER

DATA_FOLDER, or a folder beneath it, has files and an expected.json: a list of {file, must_contain, password?}.
Texts are compared as the text route gives them, in NFKC and without white space and `|`. No database is needed.
"""

import json
import re
import sys
import time
import unicodedata
from pathlib import Path

import click
from django.apps import apps
from django.conf import settings

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from knowledge.library.readers import Unreadable, plain_text, read_file


def bare(text: str) -> str:
    return re.sub(r"[\s|]", "", unicodedata.normalize("NFKC", text))


def faults(path: Path, wanted: list[str], password: str) -> list[str]:
    try:
        reading = read_file(path.name, path.read_bytes(), password=password)
    except Unreadable as error:
        return [f"unreadable: {error.message}"]
    text = bare(plain_text(reading.text, reading.blocks))
    return [f"missing: {string}" for string in wanted if bare(string) not in text]


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    settings.configure()
    apps.populate([])
    listings = sorted(folder.rglob("expected.json"))
    entries = [(path.parent, entry) for path in listings for entry in json.loads(path.read_bytes()) if "file" in entry]
    if not entries:
        raise click.UsageError(f"No expected.json in {folder} lists a file.")
    right = 0
    for parent, entry in entries:
        started = time.perf_counter()
        found = faults(parent / entry["file"], entry["must_contain"], entry.get("password", ""))
        click.echo(f"{'wrong' if found else 'right'}  {time.perf_counter() - started:5.1f} s  {entry['file']}")
        for fault in found:
            click.echo(f"       {fault}")
        right += not found
    click.echo(f"{right} of {len(entries)} files yield all of their strings.")
    sys.exit(right < len(entries))


if __name__ == "__main__":
    main()
