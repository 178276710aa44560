from datetime import UTC, datetime

import pytest
from django import forms
from django.core.paginator import Paginator
from django.template import engines
from django.template.loader import render_to_string
from django.urls import resolve, reverse

from brainhub.web.forms import described


def draw(source, request=None, **context):
    return engines["django"].from_string("{% load ui %}" + source).render(context, request)


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (0.426, "43%"), (1, "100%"), (None, "–")])
def test_a_share_is_shown_as_a_percentage(share, shown):
    assert draw("{{ share|percent }}", share=share) == shown


def test_a_moment_carries_its_zone_for_the_browser():
    assert 'datetime="2024-03-01T00:30:00+00:00"' in draw("{% when at %}", at=datetime(2024, 3, 1, 0, 30, tzinfo=UTC))


@pytest.mark.parametrize(("name", "initial"), [("plant doctor", "P"), ("《茶艺师》", "茶"), ("<>", "?")])
def test_an_avatar_without_a_picture_shows_its_initial(name, initial):
    assert draw("{% avatar name %}", name=name).endswith(f">{initial}</span>")


@pytest.mark.parametrize(("section", "current"), [("", False), ("tenants", True), ("tenants:invite", True)])
def test_a_link_is_current_throughout_its_section(rf, section, current):
    request = rf.get("/")
    request.resolver_match = resolve(reverse("tenants:invite"))
    link = engines["django"].from_string('{% load ui %}{% nav_link "tenants:members" "Members" section=section %}')

    assert ("aria-current" in link.render({"request": request, "section": section})) is current


def test_paging_keeps_the_filters(rf, db):
    page = Paginator(range(50), 20).page(2)

    html = render_to_string("web/_paging.html", {"page": page}, rf.get("/?status=failed&page=2"))

    assert "21 to 40 of 50" in html
    assert "?status=failed&amp;page=3" in html


def test_a_form_ties_errors_and_help_to_their_field_and_keeps_text_as_text():
    class Form(forms.Form):
        name = forms.CharField(help_text="<b>Short</b>")
        kind = forms.ChoiceField(choices=[("a", described("<i>", "<u>"))], widget=forms.RadioSelect)

    html = str(Form({}))

    assert 'aria-describedby="id_name_helptext id_name_error"' in html
    assert 'id="id_name_error"' in html
    assert 'id="id_name_helptext">&lt;b&gt;Short' in html
    assert '&lt;i&gt; <span class="help">&lt;u&gt;</span>' in html


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_error_pages_need_no_request(name):
    assert "Go to the home page" in render_to_string(f"{name}.html")
