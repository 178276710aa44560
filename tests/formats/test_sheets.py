import csv
import io
from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from brainhub.formats.sheets import SheetError, read_sheets, read_tables

COLUMNS = {"question": ["问题", "title"], "answer": ["reply", "答案"]}


def read(data):
    return [
        (row.number, table.value(row, "question"), table.value(row, "answer"))
        for table in read_tables(data, COLUMNS, required=COLUMNS)
        for row in table.rows
    ]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_any_encoding_and_separator_give_the_same_rows(encoding, separator):
    text = f'问题{separator}答案\r\n冷库温度是多少？{separator}"零下18度，\r\n不要更高; a, b"\r\n'

    assert read(text.encode(encoding)) == [(2, "冷库温度是多少？", "零下18度，\n不要更高; a, b")]


def test_rows_keep_their_numbers_under_a_title_and_between_empty_rows():
    data = b"sep=;\nOur answers, 2025\n\nTitle; REPLY ;Questions (required)*\n;;\nx;Yes, at 9, or 10;Open?\n"

    assert read(data) == [(5, "Open?", "Yes, at 9, or 10")]


def test_commas_in_prose_are_not_taken_for_the_separator():
    assert read(b"question;answer\nHi, open?;Yes, at 9\nAnd, well, shut?;No\n")[0] == (2, "Hi, open?", "Yes, at 9")


def test_a_line_that_runs_past_its_header_can_be_told():
    [table] = read_tables(b"question,answer\nOpen?,Yes, at 9\nShut?,No,,\n", COLUMNS, required=COLUMNS)

    assert [table.overflows(row) for row in table.rows] == [True, False]


def test_a_workbook_gives_each_visible_sheet_with_cells_as_typed():
    book = Workbook()
    book.active.append(["Read me first"])
    sheet, hidden = book.create_sheet("FAQ"), book.create_sheet("Old")
    for row in [[], ["Question", "Answer"], [7, 0.1 + 0.2], [date(2025, 3, 1), time(7, 20)], ["007", True], ["Too"]]:
        sheet.append([None, *row])
    sheet.merge_cells("C5:C6")
    sheet["XFD200000"].fill = PatternFill("solid", "FF0000")
    hidden.append(["Question", "Answer"])
    hidden.append(["Stale?", "Yes"])
    hidden.sheet_state = "hidden"

    assert read(saved(book)) == [(3, "7", "0.3"), (4, "2025-03-01", "07:20"), (5, "007", "TRUE"), (6, "Too", "TRUE")]


def test_a_value_in_a_far_corner_is_refused_before_it_fills_the_memory():
    book = Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"

    with pytest.raises(SheetError, match="too_many_cells"):
        read_sheets(saved(book))


@pytest.mark.parametrize(
    ("data", "code", "params"),
    [
        (b" \n,,\n", "empty", {}),
        (b"PK\x03\x04 cut off", "not_a_sheet", {}),
        (bytes(range(256)) * 4, "not_a_sheet", {}),
        (b'question,answer\nOpen?,"Yes\nShut?,No\n', "open_quote", {"row": 2}),
        (b"question,price\nOpen?,3\n", "missing_columns", {"columns": "answer"}),
    ],
)
def test_an_unreadable_file_says_why(data, code, params):
    with pytest.raises(SheetError) as refusal:
        read(data)

    assert (refusal.value.code, refusal.value.params) == (code, params)


CELL = st.text('ab茶 ,;\t"\n，', min_size=1, max_size=8).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([("question", "answer"), *rows])

    assert [row[1:] for row in read(file.getvalue().encode("utf-8-sig"))] == rows
