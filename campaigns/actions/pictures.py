from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.log.labels import fetch
from campaigns.models import Kind, Pictured, Secret
from campaigns.pictures import Encoded, keep
from campaigns.refusals import Forbidden, Missing


@action()
def set_picture(act: Act, model: str, row: int, picture: Encoded | None = None) -> None:
    target = fetch(act, model, row)
    if not isinstance(target, Pictured):
        raise Missing
    if not target.is_played_by(act.viewer):
        raise Forbidden("That isn’t yours to change.")
    target.picture = keep(act.campaign, picture) if picture else None
    if act.changed:
        act.log(
            Kind(target.edit_kind),
            gettext_noop("{who} gave {name} a picture.")
            if picture
            else gettext_noop("{who} removed the picture of {name}."),
            about=target,
            subject=target if isinstance(target, Secret) else None,
            quiet=True,
        )
