from django.urls import path

from sessions.ledger import views

urlpatterns = [path("ledger/", views.ledger, name="ledger")]
