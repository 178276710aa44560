from datetime import date, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainhub.formats.cell_formats import as_shown


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (42, "00000", "00042"),
        (0.07, "0%", "7%"),
        (2.675, "0.00", "2.68"),
        (2.5, "#.##", "2.5"),
        (-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', "-$1,234.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (5551234, "000\\-0000", "555-1234"),
        (4, 'General" kg"', "4 kg"),
        (1_500_000, '0.0,,"M"', "1.5M"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (date(2024, 3, 1), 'yyyy"年"m"月"d"日"', "2024年3月1日"),
        (date(2024, 3, 1), "dd/mm/yyyy;@", "01/03/2024"),
        (time(19, 5), "h:mm AM/PM", "7:05 PM"),
        (timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
        (5, "[>100]0;0.0", None),
        ("text", "0.00", None),
    ],
)
def test_a_value_is_shown_in_its_format(value, code, shown):
    assert as_shown(value, code) == shown


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.dates() | st.times(),
    st.text('0#?.,%;"\\[]$_*/E+ymdhs ', max_size=12),
)
def test_no_format_breaks_the_reading(value, code):
    assert isinstance(as_shown(value, code), str | None)
