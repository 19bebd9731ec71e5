from django.urls import include, path

SUBJECTS = ("table", "cycle", "rolls", "momentum", "journal", "ledger", "settings")

urlpatterns = [
    path("", include(f"sessions.{subject}.urls")) for subject in (*SUBJECTS, "grimwild", "freedom")
]
