from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.acting import Action
from campaigns.controls import Tray
from campaigns.web import markup
from campaigns.web.access import View, Visit, seated
from sessions.rolls.luck import luck


@seated
def dice_page(visit: Visit) -> HttpResponse:
    return visit.render("sessions/dice.html", players=luck(visit.table))


def opens_roll_tray(action: Action[...], form: type[Tray], route: str) -> View:
    """The tray for a POST, as the first release's pages ask for it. It changes nothing."""

    @require_POST
    @seated
    def view(visit: Visit, character: int) -> HttpResponse:
        action.check(visit.campaign, visit.viewer)
        tray = form(visit, bound=False, character=character)
        return visit.render(
            form.template, form=tray, action=markup.route(visit.campaign.pk, route, character)
        )

    return view
