from django.urls import path

from campaigns.controls import control
from sessions.scenes import forms, preparing, running, views

SCENE = "scenes/<id:scene>"

urlpatterns = [
    path("scenes/", views.prep, name="scenes"),
    path("scenes/names", views.names, name="castable"),
    path("scenes/write", control(preparing.write_scene, forms.WriteScene), name="write-scene"),
    path("scenes/place", control(preparing.move_scene, forms.Place), name="place-scene"),
    path(
        "scenes/improvise",
        control(running.improvise_scene, forms.Improvise),
        name="improvise-scene",
    ),
    path("scenes/finish", control(running.finish_scene, forms.Finish), name="finish-scene"),
    path("scenes/add", control(running.add_line, forms.AddLine), name="add-line"),
    path(f"{SCENE}/", views.scene_tray, name="scene"),
    path(f"{SCENE}/start", control(running.start_scene), name="start-scene"),
    path(f"{SCENE}/move", control(preparing.move_scene, forms.MoveTo), name="move-scene"),
    path(f"{SCENE}/copy", control(preparing.copy_scene), name="copy-scene"),
    path(f"{SCENE}/cast", control(preparing.cast, forms.Line), name="cast"),
]
