"""Which session each row of a history is: one that the campaign has, a new one, or a plan."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import count

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from rules.refusal import Refusal
from sessions.cycle.actions import MAX_SESSION
from sessions.models import GameSession
from tableside.porting.xp.grids import tidy
from tableside.porting.xp.history import History, Row
from tableside.porting.xp.questions import Dialogue


@dataclass
class Night:
    row: Row
    number: int | None
    session: GameSession | None = None  # as it stands
    planned: bool = False

    @property
    def old_title(self) -> str:
        return (self.session.title or self.session.secret_title) if self.session else ""

    @property
    def old_day(self) -> date | None:
        return self.session.day if self.session else None

    @property
    def title(self) -> str:
        return self.old_title if self.row.title in ("", tidy(self.old_title)) else self.row.title

    @property
    def day(self) -> date | None:
        under_way = self.session and self.session.stage == GameSession.State.OPEN
        return self.old_day if under_way else self.row.day or self.old_day


def place_rows(campaign: Campaign, history: History, dialogue: Dialogue) -> list[Night]:
    sessions = list(GameSession.of(campaign).order_by("number", "pk"))
    for session in sessions:
        session.campaign = campaign
    played = {each.number: each for each in sessions if each.number is not None}
    nights = [Night(row, row.number) for row in history.rows]
    _find_again([each for each in nights if each.number is None], list(played.values()))
    nights = _set_aside_unplayed(nights, played.keys() - {None}, campaign.day_of(), dialogue)
    _number(nights, played, dialogue)
    for night in nights:
        night.session = None if night.number is None else played.get(night.number)
    plans = [each for each in sessions if each.number is None]
    _find_again([each for each in nights if each.planned], plans)
    last = max((night.number or 0 for night in nights), default=0)
    if campaign.session_open and last > campaign.session_number:
        raise Refusal("End the session that is under way before importing later ones.")
    if last > MAX_SESSION:
        raise Refusal("That is more than the limit of {most} sessions.", most=f"{MAX_SESSION:,}")
    return nights


def _find_again(nights: list[Night], sessions: list[GameSession]) -> None:
    """A row without a number is the session of its day, or else of its title."""
    by_day, by_title = defaultdict(list), defaultdict(list)
    for session in sessions:
        by_day[session.day].append(session)
        by_title[(session.title or session.secret_title).casefold()].append(session)
    taken = set()
    for night in nights:
        row = night.row
        same = by_day[row.day] if row.day else by_title[row.title.casefold()] if row.title else []
        if found := next((each for each in same if each.pk not in taken), None):
            night.session, night.number = found, found.number
            taken.add(found.pk)


def _set_aside_unplayed(
    nights: list[Night], played: set[int], today: date, dialogue: Dialogue
) -> list[Night]:
    """GMs fill in numbers and dates ahead of play."""
    kept, trailing = [], True
    for night in reversed(nights):
        row = night.row
        if row.day and row.day > today and any(row.xp.values()):
            warning = _("Some XP is dated in the future. Check the dates.")
            dialogue.warnings += {warning} - {*dialogue.warnings}
        unplayed = not (row.outside or night.number in played or any(row.xp.values()))
        if row.day:
            ahead = row.day > today or (row.day == today and not row.xp)
        else:
            ahead = trailing and not row.xp and night.number != 0
        if not (unplayed and ahead):
            trailing = False
        elif row.day or row.title:
            night.planned, night.number = True, None
            dialogue.say(_("Sessions that lie ahead, with no XP yet, are planned and not played."))
        else:
            dialogue.say(_("The last sessions have no date, title or XP, so they are left out."))
            continue
        kept.append(night)
    if not kept:
        raise Refusal("No session in that has any XP, date or title.")
    return kept[::-1]


def _number(nights: list[Night], played: dict[int, GameSession], dialogue: Dialogue) -> None:
    """New dates follow the last session, unless the GM says that the sheet is the whole story."""
    past = [each for each in nights if not (each.planned or each.row.outside)]
    new = [each for each in past if each.number is None]
    last = max([*played, *(each.number or 0 for each in past)], default=0)
    if new and last and all(each.row.number is None for each in past):
        choices = {"after": _("After session %s") % last, "first": _("From session 1")}
        question = _("These rows have no numbers. Where do the new ones go?")
        # A new date among those that are known can't follow the last of them.
        likely = "after" if past[-len(new) :] == new else ""
        if dialogue.ask("numbers", question, choices, likely) == "first":
            new, last = past, 0
    for night, number in zip(new, count(last + 1)):
        night.number = number
