from django.core.paginator import Paginator
from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from sessions.handouts.fragments import handouts
from sessions.models import Scene

A_PAGE = 48


@seated
def handouts_page(visit: Visit) -> HttpResponse:
    """What was shown, and then the pictures of the scenes so far."""
    begun = Scene.of(visit.campaign).filter(hidden=False, picture__isnull=False)
    scenes = begun.only("title", "picture", "stage").order_by("-began_in", "-position")
    shown = Paginator([*handouts(visit.table, visit.viewer), *scenes], A_PAGE)
    page = shown.get_page(visit.request.GET.get("page"))
    return visit.render(
        "sessions/handouts/page.html", page=page, older=page.has_next() and page.next_page_number()
    )
