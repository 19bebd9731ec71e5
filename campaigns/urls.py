from django.urls import path

from campaigns.actions import campaign, editing, people
from campaigns.actions.undo import undo
from campaigns.controls import control
from campaigns.forms import people as forms
from campaigns.forms.editing import Edit, Undo
from campaigns.views.people import people as people_page
from campaigns.views.pictures import picture
from campaigns.views.stream import stream
from campaigns.views.taps import counted

ROW = "<slug:model>/<id:row>"
ASKER = "people/<id:seat>/asker/<id:asker>"

urlpatterns = [
    path("stream", stream, name="stream"),
    path("counted", counted, name="counted"),
    path("log/<id:seq>/undo", control(undo, Undo), name="undo"),
    path(f"edit/{ROW}/<steps:path>", control(editing.edit_field, Edit), name="edit"),
    path(f"more/{ROW}/<steps:path>", control(editing.step_counter, by=1), name="more"),
    path(f"less/{ROW}/<steps:path>", control(editing.step_counter, by=-1), name="less"),
    path(f"add/{ROW}/<steps:path>", control(editing.add_item), name="add"),
    path(f"remove/{ROW}/<steps:path>", control(editing.remove_item), name="remove"),
    path(f"scrap/{ROW}", control(editing.remove_row), name="scrap"),
    path(f"hide/{ROW}", control(editing.set_hidden, hidden=True), name="hide"),
    path(f"reveal/{ROW}", control(editing.set_hidden, hidden=False), name="reveal"),
    path("pictures/<id:picture>", picture, name="picture"),
    path("people/", people_page, name="people"),
    path("people/add", control(people.add_seat, forms.AddSeat), name="add-seat"),
    path("people/me/name", control(people.rename_self, forms.RenameSelf), name="rename-self"),
    path("people/me/leave", control(people.leave, forms.Leave, then=lambda *_: "/"), name="leave"),
    path(
        "people/<id:seat>/role", control(people.change_role, forms.ChangeRole), name="change-role"
    ),
    path(
        "people/<id:seat>/remove", control(people.remove_seat, forms.RemoveSeat), name="remove-seat"
    ),
    path("people/<id:seat>/hand-over", control(people.hand_over, forms.HandOver), name="hand-over"),
    path("people/<id:seat>/link", control(people.offer_seat), name="offer-seat"),
    path("people/<id:seat>/unlink", control(people.offer_seat, on=False), name="withdraw-seat"),
    path(f"{ASKER}/yes", control(people.answer_asker, let_in=True), name="let-in"),
    path(f"{ASKER}/no", control(people.answer_asker, let_in=False), name="turn-away"),
    path("invite/reset", control(people.set_invite, on=True), name="reset-invite"),
    path("invite/off", control(people.set_invite, on=False), name="close-invite"),
    path("display/reset", control(people.set_display, on=True), name="reset-display"),
    path("display/off", control(people.set_display, on=False), name="close-display"),
    path("archive", control(campaign.archive, on=True), name="archive"),
    path("reopen", control(campaign.archive, on=False), name="reopen"),
]
