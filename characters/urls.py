from django.urls import include, path

urlpatterns = [
    path("", include(f"characters.{subject}.urls"))
    for subject in ("roster", "xp", "grimwild", "freedom")
]
