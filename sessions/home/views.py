"""A campaign's front page: the next game, last time, and what waits."""

from typing import Any

from django.http import HttpResponse

from campaigns.live import presence
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.access import Visit, seated
from characters.party import own_characters, party
from sessions.cycle.fragments import session_in_progress
from sessions.games import session_rules
from sessions.handouts.fragments import handouts
from sessions.home.waiting import waiting_for
from sessions.models import Answer, Attendance, GameSession, Note
from sessions.schedule.news import called_off, moved_from
from sessions.story.chronicle import chapters
from sessions.story.drafting import starred_moments
from sessions.zero.steps import session_zero

LATER_NIGHTS = 5
NEWEST_HANDOUTS = 4
NEW_WITHIN = 2000  # entries


@seated
def home(visit: Visit) -> HttpResponse:
    table, viewer, rules = visit.table, visit.viewer, session_rules(visit.campaign.game)
    return visit.render(
        "sessions/home/page.html",
        playing=session_in_progress(table),
        zero=session_zero(table),
        tasks=list(waiting_for(table, viewer)),
        party=[(pc, table.seats[pc.seat_id or 0], rules.xp_row(pc)) for pc in party(table)],
        new_notes=_new_notes(visit),
        handouts=list(handouts(table, viewer)[:NEWEST_HANDOUTS]),
        own=own_characters(table, viewer),
        has_recap=rules.has_recap,
        has_concept=bool(rules.party_is_set),
        **_next_game(table, viewer),
        **_last_time(table, viewer),
    )


def _new_notes(visit: Visit) -> list[Note]:
    """Those that others wrote or revealed since this person was last here."""
    since = max(presence.last_here(visit.seat), visit.campaign.seq - NEW_WITHIN)
    news = visit.campaign.entries.filter(
        visit.viewer.entries, seq__gt=since, subject__startswith="note:"
    )
    named = news.exclude(seat=visit.seat).order_by("-seq").values_list("subject", flat=True)[:50]
    if not named:
        return []
    notes = Note.of(visit.campaign).filter(pk__in=[each.partition(":")[2] for each in named])
    return [note for note in visit.table.adopt(list(notes)) if note.is_visible(visit.viewer)][:8]


def _next_game(table: Table, viewer: Viewer) -> dict[str, Any]:
    planned = GameSession.coming(table.campaign)
    following = next((each for each in planned if each.is_next), None)
    others = [each for each in planned if each != following][:LATER_NIGHTS]
    answers, own = {}, {}
    if planned:
        given = Answer.of(table.campaign).filter(session__in=[*others, *filter(None, [following])])
        for session, seat, says in given.values_list("session", "seat", "says"):
            if following and session == following.pk and not table.seats[seat].removed:
                answers[table.seats[seat]] = says
            if seat == viewer.seat_id:
                own[session] = says
    return {
        "next": following,
        "moved_from": following and moved_from(following),
        "called_off": called_off(table.campaign),
        "others": [(each, own.get(each.pk)) for each in others],
        "choices": Answer.Is.choices,
        "own_answer": own.get(following.pk, "") if following else "",
        "answers": {
            says: [seat for seat in answers if answers[seat] == says] for says in Answer.Is.values
        },
        "silent": [seat for seat in table.players if seat not in answers],
    }


def _last_time(table: Table, viewer: Viewer) -> dict[str, Any]:
    last = GameSession.played(table.campaign).filter(stage=GameSession.State.ENDED).last()
    if last is None:
        return {}
    away = Attendance.of(table.campaign).filter(session=last, character__seat=viewer.seat_id)
    came = set(away.values_list("present", flat=True))
    [chapter] = chapters(table, [last])
    # A draft holds them too, and its GM may have left them as they were.
    moments = [each for each in starred_moments(table, last) if each not in chapter.text]
    return {"last": chapter, "moments": moments, "was_away": came == {False}}
