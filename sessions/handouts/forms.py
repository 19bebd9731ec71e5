from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.log.labels import logged_models
from campaigns.refusals import Missing
from campaigns.web import fields


class ShowTo(Tray):
    title = _("Show it to…")
    intro = _("It goes to their phones alone, and stays among their handouts.")
    submit = _("Show it")
    seats = fields.many(_("Players"), coerce=int)

    def prepare(self) -> None:
        label, row = self.route["model"], self.route["row"]
        if model := logged_models().get(label):
            self.table.get(model, row, self.viewer)
        elif (label, row) != (self.campaign.label(), self.campaign.pk):
            raise Missing
        self.offer("seats", ((seat.pk, seat.name) for seat in self.table.players))
