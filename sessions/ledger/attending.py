"""Correcting who came to a session that has paid its XP already."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_noop

from campaigns.acting import Act
from campaigns.table import Table
from characters.models import Award, Character
from characters.party import among, party
from characters.xp.actions import check_affords, counts_xp, grant, take_back
from characters.xp.standing import Share, total
from sessions.ledger.cells import Cells
from sessions.models import Attendance, GameSession


class Attendee(NamedTuple):
    character: Character
    came: bool
    paid: list[Share]  # what they hold of that session, bonuses apart

    @property
    def change(self) -> int:
        """What marking them the other way does to their XP."""
        if not counts_xp(self.character.campaign):
            return 0
        return -total(self.paid) if self.came else int(not self.paid)


def attendees(table: Table, session: GameSession) -> list[Attendee]:
    """Without a record, as after an import, whoever has XP from it came. Later PCs didn't."""
    cells, rows = Cells.of_session(session), Attendance.of(table.campaign).filter(session=session)
    known = dict(rows.values_list("character", "present"))
    there = [*known, *(share.character for share in cells.all), *(pc.pk for pc in party(table))]
    return [
        Attendee(pc, known.get(pc.pk, bool(paid)), paid)
        for pc in among(table, there)
        if (paid := cells.for_coming(session.number, pc.pk)) or pc.pk in known or pc in party(table)
    ]


def correct_attendance(
    act: Act, session: GameSession, present: Sequence[int]
) -> tuple[list[Character], dict[Character, int]]:
    """Returns those who came, and the XP that each gained or lost by it."""
    xp = {}
    rows = act.all(Attendance.of(act.campaign).filter(session=session))
    known, before = {row.character_id: row for row in rows}, attendees(Table(act.campaign), session)
    for each in before:
        if each.came == (each.character.pk in present):
            continue
        pc = act.get(Character, each.character.pk)
        row = known.get(pc.pk) or act.add(Attendance(session=session, character=pc))
        row.present = not each.came
        check_affords(pc, each.change)
        if each.change:
            xp[pc] = each.change
        if each.came and each.change:
            for share in each.paid:
                take_back(act, pc, share, gettext_noop("Marked absent"))
        elif each.change:
            reason = gettext_noop("Played the session")
            grant(act, pc, each.change, Award.Kind.CORRECTION, reason, session.number)
    return [each.character for each in before if each.character.pk in present], xp
