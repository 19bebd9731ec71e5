import pytest
from django.contrib.auth import get_user_model
from django.test import Client

from tests.releases.release import RELEASES


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture
def gm(db):
    """A browser whose user may start campaigns, on a site that holds nothing yet."""
    client = Client()
    client.force_login(get_user_model().objects.create_superuser("newcomer"))
    return client


@pytest.fixture
def start(gm):
    """Start a campaign, and return its address."""

    def start(edition="grimwild-1.4"):
        response = gm.post("/campaigns/new/", {"name": "Anew", "edition": edition})
        return "/c/{}/".format(response.url.split("/")[2])

    return start
