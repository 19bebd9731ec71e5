"""Filling the ledger from a spreadsheet. Each cell comes to its figure, so twice is harmless."""

from collections.abc import Mapping

from campaigns.acting import GMS, Act, action
from campaigns.models import Kind
from campaigns.table import Table
from characters.games import sheets_of
from characters.models import Award, Character
from characters.roster.actions import enrol
from characters.xp.actions import grant, take_back
from rules.refusal import Refusal
from sessions.ledger.cells import set_cells
from sessions.models import GameSession
from sessions.schedule.repeating import set_when
from tableside.porting.xp.history import History
from tableside.porting.xp.nights import Night
from tableside.porting.xp.plan import REASON, Gainer, Plan
from tableside.porting.xp.questions import Dialogue


@action(GMS)
def import_xp(act: Act, history: History, answers: Mapping[str, str], seen: str) -> None:
    """`seen` is the digest of the plan that the GM was shown."""
    plan = Plan(Table(act.campaign), history, Dialogue(answers))
    if plan.digest != seen:
        raise Refusal("The ledger has changed since that preview. Preview it again.")
    plan.check()
    for night in plan.nights:
        if not night.row.outside:
            _save_session(act, night)
    pcs = {gainer: _character(act, gainer) for gainer in plan.gainers}
    _give_xp(act, plan, pcs)
    moved = [gainer for gainer in pcs if gainer.changes or gainer.replaced]
    if moved:
        totals = ", ".join(f"{pcs[each].name} {each.after - each.before:+}" for each in moved)
        act.log(Kind.XP, "{who} imported XP from a spreadsheet: {totals}.", totals=totals)
    elif act.changed:
        act.log(Kind.XP, "{who} imported sessions from a spreadsheet. No XP changed.")


def _character(act: Act, gainer: Gainer) -> Character:
    if gainer.pc:
        return act.get(Character, gainer.pc.pk)
    return enrol(act, gainer.name, sheets_of(act.campaign.game).blank(act.campaign), 0)


def _save_session(act: Act, night: Night) -> None:
    if not night.session:
        stage = GameSession.State.PLANNED if night.planned else GameSession.State.ENDED
        act.add(GameSession(number=night.number, title=night.title, on=night.day, stage=stage))
        act.campaign.session_number = max(act.campaign.session_number, night.number or 0)
    elif (night.title, night.day) != (night.old_title, night.old_day):
        session = act.get(GameSession, night.session.pk)
        if session.secret_title:
            session.secret_title = night.title
        else:
            session.title = night.title
        if night.day != night.old_day:
            set_when(act, session, None, night.day)


def _give_xp(act: Act, plan: Plan, pcs: dict[Gainer, Character]) -> None:
    sheets = {gainer: pc.record.model_copy(deep=True) for gainer, pc in pcs.items()}
    for gainer, pc in pcs.items():
        for night in plan.played:
            for part in plan.new_parts(gainer, night):
                kind = Award.Kind.BONUS if part.bonus else Award.Kind.IMPORTED
                grant(act, pc, part.xp, kind, part.reason or REASON, night.number)
    wanted = {(row, pc): each.wanted[row] for each, pc in pcs.items() for row in each.changes}
    set_cells(act, wanted, Award.Kind.IMPORTED, REASON)
    for gainer, pc in pcs.items():
        for share in gainer.replaced:
            take_back(act, pc, share, "Replaced by the imported history")
        # A level that was only passed on the way must refill nothing.
        pc.record = sheets[gainer]
        if gainer.levels[0] != gainer.levels[1]:
            pc.sheets.follow_level(pc.record, *gainer.levels)
