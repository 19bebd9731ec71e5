"""A first telling of a session, from only what the whole table saw."""

import re
from collections import defaultdict

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from campaigns.acting import Act
from campaigns.log import sentences
from campaigns.models import Audience, Campaign, Change
from campaigns.table import Table
from characters.models import Award, Character, Status
from characters.xp.standing import standing, total
from rules.limits import MAX_NOTE
from sessions.games import card_of
from sessions.models import GameSession, Roll, Scene

MAX_MOMENTS = 30


def starred_moments(table: Table, session: GameSession) -> list[str]:
    told = table.campaign.entries.filter(
        session_number=session.number or 0, has_card=True, audience=Audience.TABLE, undone_by=None
    )
    # A removed session may have had its number before it.
    told = told.filter(seq__gte=session.start_seq) if session.start_seq else told.none()
    starred = Roll.of(table.campaign).filter(starred=True, seq__in=told.values("seq"))
    rolls = table.adopt(list(starred.order_by("seq")[:MAX_MOMENTS]))
    if not rolls:
        return []
    entries = {each.seq: each for each in told.filter(seq__in=[roll.seq for roll in rolls])}
    return [
        _sentence(sentences.as_text(entries[roll.seq], table.seats), card_of(roll).result(roll))
        for roll in rolls
    ]


def _sentence(what: str, result: str) -> str:
    text = f"{what.strip().rstrip('.')}: {result}" if result else what.strip()
    return text if text.endswith((".", "!", "?")) else f"{text}."


def draft_write_up(act: Act, session: GameSession) -> str:
    table = Table(act.campaign)
    paragraphs = [
        _scenes(act, session),
        " ".join(starred_moments(table, session)),
        _deaths(act, session),
        _xp(act.campaign, session),
    ]
    return "\n\n".join(_as_text(each) for each in paragraphs if each)[:MAX_NOTE]


def _scenes(act: Act, session: GameSession) -> str:
    played = Scene.played_in(session).filter(hidden=False)
    first, *rest = [f"“{each.title}”" for each in played.order_by("position", "pk")] or [""]
    if not rest:
        return first and _("The night was spent in %(first)s.") % {"first": first}
    return _("The night began with %(first)s, and went on to %(rest)s.") % {
        "first": first,
        "rest": get_text_list([*rest], _("and")),
    }


def _deaths(act: Act, session: GameSession) -> str:
    tonight = act.campaign.entries.filter(
        session_number=session.number or 0, seq__gte=session.start_seq or act.next_seq
    )
    marked = Change.objects.filter(entry__in=tonight, model=Character.label(), path="status")
    dead = Character.of(act.campaign).filter(status=Status.DEAD, pk__in=marked.values("row"))
    names = list(dead.values_list("name", flat=True))
    return _("%(names)s died.") % {"names": get_text_list([*names], _("and"))} if names else ""


def xp_since_corrected(table: Table, session: GameSession) -> str:
    """What a draft would say of the XP now, if the write-up tells it otherwise."""
    if not re.search(r"\d XP\.", session.write_up):
        return ""
    now = _xp(table.campaign, session) or _("Nobody earned any.")
    return "" if _as_text(now) in session.write_up else now


def _xp(campaign: Campaign, session: GameSession) -> str:
    awards = Award.of(campaign).filter(session_number=session.number, character__removed=False)
    shares, called = standing(awards), dict(awards.values_list("character", "character__name"))
    earners: dict[int, list[str]] = defaultdict(list)
    for pk, name in sorted(called.items()):
        earners[total(share for share in shares if share.character == pk)].append(name)
    reasons = [share.reason for share in shares if share.is_bonus]
    earned = [
        _("%(names)s earned %(xp)s XP.") % {"names": get_text_list([*names], _("and")), "xp": xp}
        for xp, names in sorted(earners.items(), reverse=True)
        if xp > 0
    ]
    why = [_sentence(_("The bonus was for"), reason) for reason in dict.fromkeys(reasons) if reason]
    return " ".join([*earned, *why])


def _as_text(text: str) -> str:
    """A name with a star or a bracket in it is no Markdown."""
    return re.sub(r"([\\`*_\[\]<#%])", r"\\\1", text)
