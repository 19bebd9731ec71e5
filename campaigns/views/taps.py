"""What became of a tap whose answer never reached its page."""

from django.http import JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Entry
from campaigns.web.access import Visit, seated


@require_safe
@never_cache
@seated
def counted(visit: Visit) -> JsonResponse:
    key = visit.request.GET.get("key", "")
    own = Entry.objects.filter(campaign=visit.campaign, seat=visit.onlooker or visit.seat)
    return JsonResponse({"counted": key.isalnum() and own.filter(request_key=key).exists()})
