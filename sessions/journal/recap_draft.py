"""A first draft of a session's “Previously”."""

from django.utils.translation import gettext as _

from campaigns.log import sentences
from campaigns.models import Audience, Kind
from campaigns.table import Table
from characters.party import among, characters, lookup
from sessions.models import Attendance, GameSession, Roll

MAX_HIGHLIGHTS = 8


def draft_recap(table: Table) -> str:
    """The moments just shared, and what stood out last session. Only what everyone may see."""
    campaign = table.campaign
    shared = Attendance.of(campaign).filter(
        session__stage=GameSession.State.OPEN, session__removed=False
    )
    moments = {each.character_id: each.moment for each in shared}
    lines = [
        f"{pc.name}: {text}"
        for pc in among(table, [*moments, *(pc.pk for pc in characters(table))])
        if (text := moments.get(pc.pk) or pc.best_moment)
    ]
    last = campaign.entries.filter(
        session_number=campaign.session_number - 1, audience=Audience.TABLE, undone_by=None
    )
    seqs = last.filter(has_card=True).values("seq")
    extremes = Roll.of(campaign).filter(
        seq__in=seqs, character__removed=False, first_result__in=("critical", "disaster")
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
        for roll in extremes.order_by("seq")
    ]
    for entry in last.filter(kind=Kind.SHEET):
        # What paid spark and has words of its own is a turn in the story: a tangle, an arc, a bond.
        facts = entry.payload["facts"]
        if facts.pop("spark", None) and (facts.get("text") or facts.get("arc")):
            highlights.append((entry.seq, sentences.as_text(entry, table.seats)))
    lines += dict.fromkeys(text.strip() for _seq, text in sorted(highlights)[-MAX_HIGHLIGHTS:])
    return "\n".join(f"- {line}" for line in lines)
