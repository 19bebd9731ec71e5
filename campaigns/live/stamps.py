"""A cursor's stamp says which log it points into.

A restored backup numbers its new entries as the lost ones were, so the number alone can't.
"""

from django.utils.crypto import salted_hmac

from campaigns.models import Entry


def stamp_of(entry: Entry | None) -> str:
    """It tells nothing of the entry, which may be a secret."""
    return salted_hmac("cursor", str(entry.at.timestamp()) if entry else "").hexdigest()[:10]


def stamp_at(campaign_id: int, seq: int) -> str:
    return stamp_of(Entry.objects.filter(campaign=campaign_id, seq=seq).only("at").first())


def is_newest(campaign_id: int, seq: int, stamp: str) -> bool:
    """Whether nothing has happened since this cursor, in one query."""
    entries = Entry.objects.filter(campaign=campaign_id, campaign__seq=seq, seq=seq)
    newest = entries.only("at").first()
    return newest is not None and stamp_of(newest) == stamp
