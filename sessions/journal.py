"""Reading the campaign back: a draft recap, one search over everything, and the dice's record."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from campaigns import markup, sentences
from campaigns.models import Audience, Kind, Seat
from campaigns.table import Table
from campaigns.viewers import Viewer
from characters.party import characters, lookup
from sessions.games import PLAY
from sessions.models import Attendance, GameSession, Note, Pool, Prep, Roll, Threat

MAX_HIGHLIGHTS = 8
MAX_HITS = 60


def draft_recap(table: Table) -> str:
    """The moments just shared, and what stood out last session. Only what everyone may see."""
    campaign = table.campaign
    shared = Attendance.of(campaign).filter(
        session__stage=GameSession.State.OPEN, session__removed=False
    )
    moments = {each.character_id: each.moment for each in shared}
    lines = [
        f"{pc.name}: {text}"
        for pc in characters(table)
        if (text := moments.get(pc.pk) or pc.best_moment)
    ]
    last = campaign.entries.filter(
        session_number=campaign.session_number - 1, audience=Audience.TABLE, undone_by=None
    )
    seqs = last.filter(has_card=True).values("seq")
    extremes = Roll.of(campaign).filter(
        seq__in=seqs, character__isnull=False, first_result__in=("critical", "disaster")
    )
    highlights = [
        (
            roll.seq,
            _("%(name)s rolled a %(result)s. %(note)s")
            % {
                "name": lookup(table, roll.character_id),
                "result": roll.first_result,
                "note": roll.data["request"]["note"],
            },
        )
        for roll in extremes
    ]
    for entry in last.filter(kind=Kind.SHEET):
        # What paid spark and has words of its own is a turn in the story: a tangle, an arc, a bond.
        facts = entry.payload["facts"]
        if facts.pop("spark", None) and (facts.get("text") or facts.get("arc")):
            highlights.append((entry.seq, sentences.as_text(entry, table.seats)))
    lines += [text.strip() for _seq, text in sorted(highlights)[-MAX_HIGHLIGHTS:]]
    return "\n".join(f"- {line}" for line in lines)


class Hit(NamedTuple):
    title: str
    url: str
    excerpt: str


def search(table: Table, viewer: Viewer, query: str) -> list[Hit]:
    """Matched here rather than in SQL, so that accents and case fold alike on both databases."""
    words = query.casefold().split()
    found = (
        Hit(title, url, _excerpt(text, words[0]))
        for title, url, text in _readable(table, viewer)
        if all(word in f"{title} {text}".casefold() for word in words)
    )
    return list(islice(found, MAX_HITS)) if words else []


def _readable(table: Table, viewer: Viewer) -> Iterator[tuple[str, str, str]]:
    campaign, pk = table.campaign, table.campaign.pk
    for note in table.rows(Note, viewer):
        yield note.title, markup.route(pk, "note", note.pk), note.text
    for session in table.rows(GameSession, viewer):
        text = f"{session.previously} {session.notes} {session.gm_notes * viewer.is_gm}"
        yield str(session), markup.route(pk, "session", session.pk), text
    for pc in characters(table):
        yield pc.name, markup.route(pk, "character", pc.pk), _text_in(pc.data)
    for prep in table.rows(Prep, viewer):
        yield prep.name, markup.route(pk, "prep", prep.pk), _text_in(prep.data)
    opposition: list[Pool | Threat] = [*table.rows(Pool, viewer), *table.rows(Threat, viewer)]
    for row in opposition:
        url = markup.route(pk, row.label(), row.pk) if viewer.is_gm else markup.route(pk, "table")
        yield str(row), url, _text_in(row.data) * viewer.is_gm
    for entry in (
        campaign.entries.filter(viewer.entries, has_card=False, quiet=False)
        .order_by("-seq")
        .iterator()
    ):
        url = f"{markup.route(pk, 'history')}?before={entry.seq + 1}"
        yield _("The log"), url, sentences.as_text(entry, table.seats)


def _text_in(value: Any) -> str:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in ("id", "key", "kind", "reset")]
    if isinstance(value, list):
        return " ".join(filter(None, map(_text_in, value)))
    return value if isinstance(value, str) else ""


def _excerpt(text: str, word: str) -> str:
    at = max(0, text.casefold().find(word) - 60)
    return "…" * bool(at) + text[at : at + 200] + "…" * (len(text) > at + 200)


class Luck(NamedTuple):
    seat: Seat
    rolls: int
    results: list[tuple[str, int, float]]  # each with how often it came, and how often it should


def luck(table: Table) -> list[Luck]:
    """Each player's public rolls as first thrown, beside the exact expectation of those rolls."""
    rolls = (
        Roll.of(table.campaign)
        .filter(hidden=False, character__isnull=False, seat__isnull=False)
        .exclude(odds="")
    )
    came: dict[int, Counter[str]] = defaultdict(Counter)
    due: dict[int, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for seat, odds, result, count in (
        rolls.order_by().values_list("seat_id", "odds", "first_result").annotate(Count("pk"))
    ):
        came[seat][result] += count
        for each, chance in PLAY[table.campaign.game].chances(odds).items():
            due[seat][str(each)] += chance * count
    return [
        Luck(
            table.seats[seat],
            came[seat].total(),
            [
                (each, came[seat][each], float(expected))
                for each, expected in due[seat].items()
                if expected
            ],
        )
        for seat in sorted(came)
    ]
