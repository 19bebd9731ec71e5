"""Filling the ledger from a spreadsheet. Each cell comes to its figure, so twice is harmless."""

from collections.abc import Mapping

from campaigns.acting import GMS, Act
from campaigns.drafting import Draft, Ending, long_action
from campaigns.models import Campaign, Kind, Tracked
from campaigns.table import Table
from characters.games import sheets_of
from characters.models import Award, Character
from characters.roster.actions import enrol
from characters.xp.actions import grant, take_back
from rules.refusal import Refusal
from sessions.ledger.cells import move_cells
from sessions.models import GameSession
from sessions.schedule.repeating import set_when
from tableside.porting.xp.history import History
from tableside.porting.xp.nights import Night
from tableside.porting.xp.plan import REASON, Gainer, Plan
from tableside.porting.xp.questions import Dialogue

# What a plan goes by. Other play may go on while its awards are written.
READ: dict[type[Tracked], tuple[str, ...]] = {
    Award: (),
    GameSession: (),
    Character: ("", "removed"),
    Campaign: ("edition",),
}


@long_action(GMS)
def import_xp(draft: Draft, history: History, answers: Mapping[str, str], seen: str) -> Ending:
    """`seen` is the digest of the plan that the GM was shown."""
    plan = Plan(Table(draft.campaign), history, Dialogue(answers))
    if plan.digest != seen:
        raise _outdated()
    plan.check()
    nights = [night for night in plan.nights if not night.row.outside]
    new = [night for night in nights if not night.session]
    pcs = {gainer: _character(draft, gainer) for gainer in plan.gainers}
    draft.write()
    for night in new:
        stage = GameSession.State.PLANNED if night.planned else GameSession.State.ENDED
        draft.add(GameSession(number=night.number, title=night.title, on=night.day, stage=stage))
    _give_xp(draft, plan, pcs)
    renamed = {
        night.session.pk: night
        for night in nights
        if night.session and (night.title, night.day) != (night.old_title, night.old_day)
    }
    moved = {
        pcs[each].pk: (each.before, each.after) for each in pcs if each.changes or each.replaced
    }

    def ending(act: Act) -> None:
        if draft.is_outdated(READ):
            raise _outdated()
        added = draft.bring_in(act)
        act.campaign.session_number = max(
            [act.campaign.session_number, *(night.number or 0 for night in new)]
        )
        for session in act.all(GameSession.objects.filter(pk__in=renamed)):
            _rename(act, session, renamed[session.pk])
        totals = [_follow_xp(act.get(Character, pk), *xp) for pk, xp in moved.items()]
        if totals:
            act.log(
                Kind.XP, "{who} imported XP from a spreadsheet: {totals}.", totals=", ".join(totals)
            )
        elif added or act.changed:
            act.log(Kind.XP, "{who} imported sessions from a spreadsheet. No XP changed.")

    return ending


def _outdated() -> Refusal:
    return Refusal("The ledger has changed since that preview. Preview it again.")


def _character(draft: Draft, gainer: Gainer) -> Character:
    if gainer.pc:
        return draft.get(Character, gainer.pc.pk)
    return enrol(draft, gainer.name, sheets_of(draft.campaign.game).blank(draft.campaign), 0)


def _rename(act: Act, session: GameSession, night: Night) -> None:
    if session.secret_title:
        session.secret_title = night.title
    else:
        session.title = night.title
    if night.day != night.old_day:
        set_when(act, session, None, night.day)


def _give_xp(draft: Draft, plan: Plan, pcs: dict[Gainer, Character]) -> None:
    rises = {
        (row, pc): gainer.wanted[row] - gainer.held.get(row, 0)
        for gainer, pc in pcs.items()
        for row in gainer.changes
    }
    for gainer, pc in pcs.items():
        for night in plan.played:
            for part in plan.new_parts(gainer, night):
                kind = Award.Kind.BONUS if part.bonus else Award.Kind.IMPORTED
                grant(draft, pc, part.xp, kind, part.reason or REASON, night.number, on=night.day)
                rises[night.number, pc] -= part.xp
    days = {night.number: night.day for night in plan.played}
    move_cells(draft, plan.cells, rises, Award.Kind.IMPORTED, REASON, days)
    for gainer, pc in pcs.items():
        for share in gainer.replaced:
            take_back(draft, pc, share, "Replaced by the imported history")


def _follow_xp(pc: Character, before: int, after: int) -> str:
    """Level the sheet in one step, as a level that was only passed must refill nothing."""
    was, now = (pc.sheets.level(pc.record, xp, pc.campaign) for xp in (before, after))
    if was != now:
        pc.sheets.follow_level(pc.record, was, now)
    return f"{pc.name} {after - before:+}"
