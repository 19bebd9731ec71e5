from campaigns.controls import Tray
from campaigns.web import fields


class BringIn(Tray):
    template = ""
    hidden = fields.flag("")
    revealed = fields.flag("")


class TakeStock(Tray):
    template = ""
    name = fields.Text("", required=True)
    bring = fields.flag("")
