from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from characters.party import among
from sessions.ledger.cells import Cells
from sessions.models import GameSession


class RemoveSession(Tray):
    submit = _("Remove it")
    dangerous = True

    def prepare(self) -> None:
        session = self.table.get(GameSession, self.route["session"], self.viewer)
        cells = Cells.of_session(session)
        losses = ", ".join(
            f"{pc.name} {pc.xp} → {pc.xp - xp}"
            for pc in among(self.table, (share.character for share in cells.all))
            if session.number is not None and (xp := cells.xp(session.number, pc.pk))
        )
        self.title = _("Remove %(session)s?") % {"session": session}
        self.intro = _(
            "It leaves the ledger and the journal, with its notes. History can undo this."
        )
        if losses:
            self.intro = f"{self.intro} {_('Its XP goes too: %(losses)s.') % {'losses': losses}}"
