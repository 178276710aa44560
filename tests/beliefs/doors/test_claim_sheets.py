import io
from datetime import UTC, date, datetime

import pytest
from openpyxl import Workbook

from knowledge.beliefs.importing.dates import read_moment
from knowledge.beliefs.importing.sheets import read_claims


def said(data):
    return [(each.source, each.question, *each.values) for each in read_claims(data, "a.csv").statements]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_a_chinese_sheet_with_a_title_reads_in_any_encoding(encoding):
    text = "冷库的温度记录\r\n\r\n数值;单位;问题;来源;产品\r\n-18;度;冷库温度;仓库手册;冻肉\r\n"

    assert said(text.encode(encoding)) == [("仓库手册", "冷库温度 (冻肉)", "-18 度")]


def test_a_workbook_keeps_its_zeros_dates_and_units_and_names_a_sheet_left_out():
    book, file = Workbook(), io.BytesIO()
    for row in [["Publisher", "Attribute", "Value (kg)", "As of"], ["Atlas", "Load", 0, date(2024, 3, 4)]]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Ask the depot."])
    book.save(file)
    reading = read_claims(file.getvalue(), "a.xlsx")

    (only,) = reading.statements
    assert (only.values, only.as_of.date(), only.evidence) == (["0 kg"], date(2024, 3, 4), "a.xlsx · Sheet · Row 2")
    assert [problem["sheet"] for problem in reading.problems] == ["Notes"]


def test_bad_rows_are_named_and_the_rest_kept():
    text = "source,question,date,value\na,q,,1,200\na,q,soon,1\na,q,,#REF!\na,,,1\nb,q,,None\n"
    reading = read_claims(text.encode(), "a.csv")

    causes = ["more cells", "“soon”", "formula", "no question"]
    assert [each["row"] for each, cause in zip(reading.problems, causes, strict=True) if cause in each["message"]] == [
        *range(2, 6)
    ]
    assert said(text.encode()) == [("b", "q", "None")]


@pytest.mark.parametrize(("other", "month"), [("25/12/2024", 4), ("12/25/2024", 3)])
def test_a_column_shows_whether_its_days_come_first(other, month):
    reading = read_claims(f"source,question,value,date\na,q,1,03/04/2024\nb,q,1,{other}".encode(), "a.csv")

    assert [each.as_of.month for each in reading.statements] == [month, 12]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-14",
        "2024/3/14",
        "14.03.2024",
        "3/14/24",
        "20240314",
        "45365",
        "14 March 2024",
        "Mar 14th, 2024",
        "14-Mar-24",
        "2024年3月14日",
        "二〇二四年三月十四日",
        "２０２４－０３－１４",
        "Thursday, 14 March 2024",
        "2024-03-14T08:00:00+08:00",
        "3/14/2024 12:00 AM",
        "Thu, 14 Mar 2024 00:00:00 GMT",
        "2024-03-14T00:00:00.000Z",
    ],
)
def test_dates_are_read_in_any_spelling(text):
    assert read_moment(text) == datetime(2024, 3, 14, tzinfo=UTC)


@pytest.mark.parametrize("text", ["soon", "31/02/2024", "12", "3/4", "9" * 50, "2024-13-01", "10:30", "March"])
def test_what_is_no_date_is_not_guessed(text):
    assert read_moment(text) is None
