"""Refusing a request outside any view, where there may be no database, user or session."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def refusal_page(sentence: str, *, for_htmx: bool) -> str:
    template = "ui/refusal.html" if for_htmx else "refused.html"
    return render_to_string(template, {"sentence": sentence})


def turn_away(request: HttpRequest, sentence: str, status: int) -> HttpResponse:
    for_htmx = bool(request.headers.get("HX-Request"))
    return HttpResponse(refusal_page(sentence, for_htmx=for_htmx), status=status)
