"""Undo and a change of edition: nothing is put back under rules that it wasn't made for."""

from campaigns.models import Campaign, Change, Entry, Kind
from rules.refusal import Refusal


def is_move(change: Change) -> bool:
    return (change.model, change.path) == (Campaign.label(), "edition")


def check_same_edition(campaign: Campaign, entry: Entry) -> None:
    moves = Change.objects.filter(model=Campaign.label(), row=campaign.pk, path="edition")
    following = moves.filter(entry__seq__gt=entry.seq).order_by("pk").first()
    if following and following.before != campaign.edition:
        raise Refusal("That was under another edition’s rules, so it can’t be undone now.")


def play_since(campaign: Campaign, move: Entry) -> list[Entry]:
    """What stands and was done since, newest first. All of it went by the edition."""
    later = campaign.entries.filter(seq__gt=move.seq, undone_by=None, undoable=True)
    return [
        entry
        for entry in later.order_by("-seq")
        if entry.kind != Kind.UNDO or entry.payload["undoes"][0] < move.seq
    ]
