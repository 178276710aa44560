"""Two requests at once, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.http import Http404

from brainhub.tenants.models import Membership, User
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.services import member_leave, setup_complete, setup_link

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(action, arguments):
    """Neither commits until both have acted, unless a lock keeps the second waiting. Gives who succeeded."""
    both_acted = Barrier(2)

    def run(argument):
        try:
            with transaction.atomic():
                action(argument)
                with suppress(BrokenBarrierError):
                    both_acted.wait(timeout=0.5)
        except (ValidationError, Http404):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(run, arguments))


def test_of_two_owners_who_leave_at_once_one_stays(make_member):
    def leave(actor):
        with tenant_scope(actor.tenant_id):
            member_leave(actor=actor)

    assert at_once(leave, [make_member().actor, make_member().actor]) == [False, True]
    assert Membership.objects.get().role == "owner"


def test_of_two_who_use_the_setup_link_at_once_one_gets_in():
    token = setup_link().rpartition("/")[2]

    def set_up(email):
        setup_complete(token=token, email=email, name="", password="quiet harbour", workspace="Workshop")

    assert at_once(set_up, ["first@example.com", "second@example.com"]) == [False, True]
    assert User.objects.count() == 1
