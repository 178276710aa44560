"""The words for a sheet that cannot be read, by the code of its `SheetError`."""

from django.utils.translation import gettext_lazy

SHEET_ERRORS = {
    "empty": gettext_lazy("The file is empty."),
    "not_a_sheet": gettext_lazy("This file is damaged, or is neither text nor a spreadsheet."),
    "password": gettext_lazy("This workbook has a password. Save a copy without one."),
    "too_large": gettext_lazy("The file holds more than %(megabytes)d MB. Split it into smaller files."),
    "too_many_rows": gettext_lazy("The sheet has more than %(limit)d rows. Split it into smaller files."),
    "too_many_cells": gettext_lazy("The sheet spans more than %(limit)d cells. Delete what lies far from the table."),
    "open_quote": gettext_lazy("A quotation mark in row %(row)d is never closed."),
}
