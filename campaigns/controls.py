"""The way of one tap: a form, one action, and an empty reply. The stream shows the result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import HttpResponse, HttpResponseNotAllowed, QueryDict
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect
from django_stubs_ext import StrOrPromise

from campaigns.acting import Action
from campaigns.log.labels import logged_models
from campaigns.models import Campaign, Entry
from campaigns.pace import keep_pace
from campaigns.web import markup
from campaigns.web.access import View, Visit, seated
from campaigns.web.stale import Opened, as_sent, merged
from rules.refusal import Refusal


class Tray(forms.Form):
    """The form of one control. A GET shows it in the tray, unless its `template` is empty."""

    title: StrOrPromise = ""
    intro: StrOrPromise = ""
    submit: StrOrPromise = _("Save")
    template: ClassVar[str] = "ui/tray.html"
    topic: ClassVar[str] = ""  # its page in the rules reference
    dangerous: ClassVar[bool] = False
    previews: ClassVar[bool] = False  # drawn again at every change, as for a roll's odds
    tucked: ClassVar[tuple[str, ...]] = ()  # fields that wait under "More"
    # Fields that start as what is stored. One that is left alone keeps what others saved since.
    edits: tuple[str, ...] = ()

    submits: ClassVar[tuple[str, ...]] = ()  # fields that the template's own buttons fill in

    def __init__(self, visit: Visit, bound: bool, **route: Any) -> None:
        request = visit.request
        data: QueryDict | None = request.POST if bound else None
        if self.previews:
            asked = (request.POST if bound else request.GET).copy()
            for name, field in self.base_fields.items():
                if field.initial is not None and not asked.get(name):
                    asked[name] = str(field.initial)
            data = asked
        initial = {name: request.GET[name] for name in self.base_fields if name in request.GET}
        super().__init__(
            data, request.FILES if bound else None, "tray-%s", initial=initial, label_suffix=""
        )
        self.visit, self.table, self.viewer = visit, visit.table, visit.viewer
        self.campaign, self.route, self.sent = visit.campaign, route, bound
        self.prepare()
        earlier = Opened.read(request.POST if bound else request.GET)
        self.opened = earlier or Opened.now(self.stored())
        self.shown = earlier.shown if earlier else {}
        if bound and self.shown:
            self.data = merged(self, data or request.POST, self.shown)

    def stored(self) -> dict[str, list[str]]:
        return {name: as_sent(self[name].initial) for name in self.edits if name in self.fields}

    def prepare(self) -> None:
        """Fit the fields and the title to the table as it stands."""

    def sections(self) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        """The fields in plain sight, and those that are tucked away."""
        shown = self.visible_fields()
        return [each for each in shown if not self.is_tucked(each.name)], [
            each for each in shown if self.is_tucked(each.name)
        ]

    def is_tucked(self, name: str) -> bool:
        return name in self.tucked

    def offer(self, name: str, choices: Any, *, or_drop: bool = False) -> None:
        """Set a field's choices. With `or_drop`, a field that has none is left out."""
        field, choices = self.fields[name], list(choices)
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices
        if field.required and len(choices) == 1:
            self.initial.setdefault(name, choices[0][0])
        if or_drop and not any(key != "" for key, _ in choices):
            del self.fields[name]

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def is_ready(self) -> bool:
        """Whether to act now. If not, the tray is shown again."""
        return True

    def arguments(self) -> dict[str, Any]:
        """What the action is called with, beside the route's own arguments."""
        return self.cleaned_data

    def request_key(self) -> str:
        """The same answers from one opening of a tray are one request, however often it is sent."""
        request = self.visit.request
        if "opened" not in request.POST:
            return self.visit.actor.request_key
        return sha256((request.path + request.POST.urlencode()).encode()).hexdigest()

    def refusal(self) -> Refusal:
        problems = [
            f"{self[name].label}: {message}"
            if name in self.fields and not self.has_error(name, "too_long")
            else str(message)
            for name, messages in self.errors.items()
            for message in messages
        ]
        return Refusal("{problem}", problem=" ".join(problems))


@contextmanager
def _held_still(visit: Visit) -> Iterator[Visit]:
    """What a tray merges with mustn't change before its action has saved it."""
    with transaction.atomic():
        seat = visit.onlooker or visit.seat
        seat.campaign = Campaign.objects.select_for_update().get(pk=seat.campaign_id)
        yield Visit(visit.request, seat)


def control(
    action: Action[...],
    form: type[Tray] | None = None,
    *,
    then: Callable[[Visit, Entry | None], str | None] | None = None,
    **fixed: Any,
) -> View:
    """A view for one action. `then` may name a page to go to afterwards."""

    @seated
    def view(visit: Visit, **route: Any) -> HttpResponse:
        method = visit.request.method
        if method == "POST":
            # Here rather than in the action, so that a form's refusals count too.
            keep_pace(visit.seat.pk)
        action.check(visit.campaign, visit.viewer)
        if method == "GET" and form and form.template:
            for label in route.keys() & logged_models().keys():
                visit.table.get(logged_models()[label], route[label], visit.viewer)
            return visit.render(form.template, form=form(visit, bound=False, **route))
        if method != "POST":
            return HttpResponseNotAllowed(["POST"])
        with _held_still(visit) if form and form.edits else nullcontext(visit) as current:
            arguments, actor = route | fixed, replace(visit.actor, paced=False)
            if form:
                filled = form(current, bound=True, **route)
                if not filled.is_valid():
                    raise filled.refusal()
                if not filled.is_ready():
                    return current.render(form.template, form=filled)
                arguments |= filled.arguments()
                actor = replace(actor, request_key=filled.request_key())
            entry = action(actor, **arguments)
        if then and (url := then(visit, entry)):
            return HttpResponseClientRedirect(url)
        return HttpResponse(status=204, headers={"Tableside-Seq": entry.seq if entry else 0})

    return view


class Previewed(Tray):
    """A tray that shows what it would do, and acts only when that very thing is sent again."""

    submits: ClassVar[tuple[str, ...]] = ("seen",)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    digest = ""

    def examine(self) -> str:
        """Read the input and keep what the preview shows. Return a digest, or "" to ask more."""
        raise NotImplementedError

    def is_ready(self) -> bool:
        self.digest = self.examine()
        return bool(self.digest) and self.digest == self.cleaned_data["seen"]


def to_subject(visit: Visit, entry: Entry | None) -> str | None:
    """Go on to the page of what was just made. Its route is named as its model is."""
    return markup.route(visit.campaign.pk, *entry.subject.split(":")) if entry else None
