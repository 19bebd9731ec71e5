from django.urls import path

from sessions.home import views

urlpatterns = [path("", views.home, name="home")]
