from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from campaigns.web.paging import Page, page_asked
from sessions.handouts.fragments import handouts
from sessions.models import Handout, Scene

A_PAGE = 36


@seated
def handouts_page(visit: Visit) -> HttpResponse:
    """What was shown, and then the pictures of the scenes so far."""
    begun = Scene.of(visit.campaign).filter(hidden=False, picture__isnull=False)
    scenes = begun.only("title", "picture", "stage").order_by("-began_in", "-position", "pk")
    number, shown = page_asked(visit.request.GET), handouts(visit.table, visit.viewer)
    start = (number - 1) * A_PAGE
    rows: list[Handout | Scene] = list(shown[start : start + A_PAGE + 1])
    if room := A_PAGE + 1 - len(rows):
        skipped = 0 if rows else start - shown.count()
        rows += scenes[skipped : skipped + room]
    page = Page(rows[:A_PAGE], number, len(rows) > A_PAGE)
    return visit.render("sessions/handouts/page.html", page=page)
