"""Requests that arrive together, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from characters.models import Character
from tests.cast import Person, newest

pytestmark = pytest.mark.django_db(transaction=True)


def together(*requests):
    """Each request is a person, a route, its arguments and its form. Returns the statuses."""
    start = threading.Barrier(len(requests))

    def send(person, route, args, form):
        start.wait()
        try:
            return person.post(route, *args, **form).status_code
        finally:
            connection.close()

    tabs = [(Person(person.campaign, person.user), *rest) for person, *rest in requests]
    with ThreadPoolExecutor(len(tabs)) as threads:
        return sorted(threads.map(lambda tab: send(*tab), tabs))


def test_counters_move_by_their_steps(table):
    table.given(tension=4)
    grants = [
        (person, "take-offer", [person.rolls(4, 1).pk, "tension"], {})
        for person in (table.ada, table.ben)
    ]
    assert (
        together(*grants, (table.gm, "less", ["campaign", table.campaign.pk, "tension"], {}))
        == [204] * 3
    )
    assert table.campaign.tension == 5


def test_the_second_gift_is_refused_and_its_giver_keeps_the_point(table):
    (cleo := table.player("Cleo", "Tam")).given(momentum=2)
    gifts = [
        (person, "support", [person.seat.pk], {"to": cleo.seat.pk, "in_reach": True})
        for person in (table.ada, table.ben)
    ]
    assert together(*gifts) == [204, 422]
    assert (cleo.momentum, table.ada.momentum + table.ben.momentum) == (3, 1)


def test_two_requests_for_the_last_point_give_one_success(ff):
    # Middling dice, as a Critical would pay the point back.
    form = {"ability": "fight", "aspects": "aspect-bold", "faces": "9 9"}
    spend = (ff.ada, "check", [ff.ada.pc], form)
    assert together(spend, spend) == [204, 422]


def test_two_tabs_start_one_session(plain):
    assert together(*[(plain.gm, "start-session", [], {})] * 2) == [204, 422]


def test_two_guests_claim_one_spare(plain):
    plain.gm.does("surprise-me")
    assert together(
        *[(plain.join(name), "claim-character", [newest(Character).pk], {}) for name in "AB"]
    ) == [200, 422]
