from django.utils.translation import gettext_lazy as _

from campaigns import fields
from campaigns.controls import Tray
from campaigns.models import Seat
from campaigns.refusals import Forbidden


class ForSeat(Tray):
    def prepare(self) -> None:
        self.seat = self.table.get(Seat, self.route["seat"], self.viewer)
        if not self.seat.is_held_by(self.viewer):
            raise Forbidden("Players spend only their own Momentum.")


class Support(ForSeat):
    template = "sessions/support.html"
    title = _("Support")
    submit = _("Give 1 Momentum")
    topic = "momentum"
    to = fields.one(_("To"), coerce=int, required=True)
    in_reach = fields.flag(
        _("Their character can see or hear mine"), help_text=_("Support needs this to be true.")
    )

    def prepare(self) -> None:
        super().prepare()
        others = [seat for seat in self.table.players if seat != self.seat]
        label = _("%(name)s (has %(held)s)")
        self.offer(
            "to", ((seat.pk, label % {"name": seat, "held": seat.momentum}) for seat in others)
        )
