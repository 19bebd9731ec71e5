from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from campaigns.models import Campaign, Picture
from campaigns.pictures import may_see
from campaigns.viewers import Viewer
from campaigns.web.access import Visit, seated


@seated
def picture(visit: Visit, picture: int) -> HttpResponseBase:
    return serve(visit.request, visit.campaign, visit.viewer, picture)


def serve(request: HttpRequest, campaign: Campaign, viewer: Viewer, pk: int) -> HttpResponseBase:
    """A browser keeps it by its content but asks each time, so what is taken back is gone."""
    found = get_object_or_404(Picture.objects.defer("image", "thumbnail"), campaign=campaign, pk=pk)
    if not may_see(campaign, viewer, found):
        raise Http404
    etag = f'"{found.digest or found.pk}"'
    response = get_conditional_response(request, etag=etag)
    if response is None:
        content = ("small" in request.GET and found.thumbnail) or found.image
        if not content:
            raise Http404
        # A WebP gains nothing from being compressed again.
        response = HttpResponse(content, "image/webp", headers={"Content-Encoding": "identity"})
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
