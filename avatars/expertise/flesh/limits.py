MAX_MEGABYTES = 50
MAX_ROWS = 200_000  # In one file.
MAX_TERMS = 2000  # Findings and outcomes of one avatar.
MAX_VALUES = 2000  # Of one choice or set.
MAX_NAME = 200  # Characters in a name, a value or an author.
MAX_RECORDS = 500  # Read at once.
MAX_RECORD_CHARACTERS = 200_000  # Of those together.
PROBLEMS_KEPT = 1000  # Bad rows whose cause a report gives. The others are listed by number.
