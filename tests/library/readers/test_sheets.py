import io
from dataclasses import asdict
from datetime import date

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from knowledge.library.readers import Unreadable, plain_text, read_file, read_here
from knowledge.library.splitting import split
from tests.library.readers.zips import edited


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Parts"
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_far_row_keeps_its_headers_and_is_cited_by_sheet_and_row():
    book = workbook(["part", "torque"], ["hinge", "4 Nm"])
    book.active["A1500"], book.active["B1500"] = "latch", "9 Nm"
    book.active["A20000"].fill = PatternFill("solid", fgColor="FF0000")

    passages = split(read_file("parts.xlsx", saved(book)))

    assert [(passage.text, passage.headings) for passage in passages] == [
        ("part: hinge; torque: 4 Nm", ("Parts · Row 2",)),
        ("part: latch; torque: 9 Nm", ("Parts · Row 1500",)),
    ]


def test_a_formula_gives_its_saved_value_or_a_warning_that_names_the_cell():
    unsaved = saved(workbook(["item", "crates", "each", "total"], ["pears", 6, 14, "=B2*C2"]))
    with_value = edited(unsaved, "xl/worksheets/sheet1.xml", r"</f><v ?/>|</f><v></v>", "</f><v>84</v>")

    reading = read_here("a.xlsx", with_value)

    assert reading.text.endswith("item: pears; crates: 6; each: 14; total: 84")
    assert reading.warnings == ()
    assert "“Parts” have no saved value: D2." in read_here("a.xlsx", unsaved).warnings[0]


def test_cells_stay_as_they_are_shown():
    book = workbook(
        ["code", "typed", "share", "price", "day", "fault"], [7, "0042", 0.125, 1200, date(2024, 3, 1), "#N/A"]
    )
    for place, code in {"A2": "000", "C2": "0.0%", "D2": '"€"#,##0.00', "E2": "d mmmm yyyy"}.items():
        book.active[place].number_format = code

    assert read_here("no name", saved(book)).text.endswith(
        "code: 007; typed: 0042; share: 12.5%; price: €1,200.00; day: 1 March 2024; fault: #N/A"
    )


def test_merged_headers_are_stacked_under_a_title_and_a_hidden_sheet_is_named():
    book = workbook(["Prices"], [], ["loaf", "price"], [None, "small", "large"], ["rye", 2, 3], ["spelt", 4, 5])
    book.active.merge_cells("B3:C3")
    book.create_sheet("Margins").sheet_state = "hidden"

    reading = read_here("a.xlsx", saved(book))

    assert "Prices\n\nloaf: rye; price small: 2; price large: 3\n" in reading.text
    assert "“Margins” is hidden" in reading.warnings[0]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Stock list\nMade by,stores\n\npart,code,bin\nhinge,007,A", "part: hinge; code: 007; bin: A"),
        ("part\tcode\nhinge\t007\n", "part: hinge; code: 007"),
        ("```csv\npart,weight,price\n,kg,$\nhinge,2,5\n```", "part: hinge; weight (kg): 2; price ($): 5"),
        (
            ",day,,night,\ntown,min,max,min,max\nA,1,2,3,4",
            "town: A; day min: 1; day max: 2; night min: 3; night max: 4",
        ),
        ("town,2023,2024\nNorth,5,6\n", "town: North; 2023: 5; 2024: 6"),
        ("hinge,4,7\nlatch,9,8\n", "hinge; 4; 7\nlatch; 9; 8"),
        ("part,torque\nhinge,4\n\nbin,depth\nA,30\n", "part: hinge; torque: 4\n\nbin: A; depth: 30"),
        ("part,torque\nhinge,4\n\nlatch,none\nbolt,9\n", "part: latch; torque: none\npart: bolt; torque: 9"),
    ],
)
def test_the_header_is_found_where_there_is_one(source, text):
    assert read_file("a.csv", source.encode()).text.endswith(text)


def test_a_japanese_sheet_is_decoded():
    assert read_file("a.csv", "名前,住所\n髙橋,名古屋\n".encode("cp932")).text == "名前: 髙橋; 住所: 名古屋"


@pytest.mark.parametrize("header", ["Question,Answer", "问题,答案", "Q,A"])
def test_each_question_becomes_a_heading_with_its_answer_beneath(header):
    reading = read_file(
        "faq.csv", f"{header}\nDo you deliver?,On Fridays.\nAnd abroad?,\n能退货吗？,七天内可以。".encode()
    )

    assert [(passage.headings, passage.text) for passage in split(reading)] == [
        (("Do you deliver?",), "On Fridays."),
        (("能退货吗？",), "七天内可以。"),
    ]
    assert reading.warnings == ("Rows with no answer were left out: 3.",)


def test_the_plain_text_has_a_grid_and_keeps_a_row_that_was_corrected():
    reading = read_file("a.csv", b"part,bin,torque\nhinge,,4 Nm\nlatch,B,9 Nm\n")
    stored = [asdict(block) for block in reading.blocks]

    assert plain_text(reading.text, stored) == "part | bin | torque\nhinge |  | 4 Nm\nlatch | B | 9 Nm"
    assert plain_text(reading.text.replace("9 Nm", "8 Nm"), stored).endswith("torque: 8 Nm")


def test_an_open_quote_is_refused_with_its_row():
    with pytest.raises(Unreadable, match="row 2 is never closed"):
        read_file("a.csv", b'part,note\nhinge,"oil\nlatch,dry\n')


def test_a_sheet_of_one_cell_is_read_as_a_note():
    assert "Closed on Mondays" in read_here("hours.xlsx", saved(workbook(["Closed on Mondays"]))).text
