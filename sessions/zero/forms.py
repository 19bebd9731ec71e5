from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from rules.limits import MAX_SENTENCE


class AddBoundary(Tray):
    template = "sessions/zero/boundaries_tray.html"
    title = _("What we leave out")
    intro = _("Anyone can add to this at any time. Nothing records who did.")
    submit = _("Add it, unnamed")
    text = fields.Text(_("Leave out"), MAX_SENTENCE, required=True)
    off_screen = fields.flag(_("It may happen, but only off-screen"))
