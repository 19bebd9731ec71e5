from campaigns.acting import Act
from campaigns.models import Audience, Secret


def follow_secrecy(act: Act, row: Secret) -> None:
    """Hiding takes back all that was said of it. Revealing shows its rolls, but no old edits."""
    said = act.campaign.entries.filter(subject=row.as_subject)
    moved = said if row.hidden else said.filter(has_card=True)
    moved.update(audience=Audience.GMS if row.hidden else Audience.TABLE, revised=act.next_seq)
    act.campaign.entries.filter(seq__in=row.named_on()).update(revised=act.next_seq)
