"""Every change of an avatar's cases and findings."""

from avatars.expertise.flesh.services.cases import authors_choose, case_add, case_bring_back, case_edit, case_set_aside
from avatars.expertise.flesh.services.records import records_add
from avatars.expertise.flesh.services.terms import term_edit
from avatars.expertise.flesh.services.uploads import cases_upload, upload_undo

__all__ = [
    "authors_choose",
    "case_add",
    "case_bring_back",
    "case_edit",
    "case_set_aside",
    "cases_upload",
    "records_add",
    "term_edit",
    "upload_undo",
]
