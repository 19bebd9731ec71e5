from typing import cast

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.models import Seat
from campaigns.refusals import Forbidden
from campaigns.web import fields
from characters.party import party


class Support(Tray):
    template = "sessions/support.html"
    title = _("Support")
    submit = _("Give 1 Momentum")
    topic = "momentum"
    previews = True  # so that everyone's Momentum stays current
    to = fields.one(_("To"), coerce=int)
    roll = fields.hidden_id()
    in_reach = fields.flag(_("Their character can see or hear mine"))

    def prepare(self) -> None:
        self.seat = self.table.get(Seat, self.route["seat"], self.viewer)
        if not self.seat.is_held_by(self.viewer):
            raise Forbidden("Players spend only their own Momentum.")
        others = [seat for seat in self.table.players if seat != self.seat]
        self.offer("to", ((seat.pk, self._label(seat)) for seat in others))
        self.fields["to"].required = self.sent
        if len(others) == 1:
            cast(QueryDict, self.data).setdefault("to", str(others[0].pk))

    def _label(self, seat: Seat) -> str:
        played = ", ".join(pc.name for pc in party(self.table) if pc.seat_id == seat.pk)
        name = f"{played} ({seat})" if played else seat
        return _("%(name)s has %(held)s") % {"name": name, "held": seat.momentum}
