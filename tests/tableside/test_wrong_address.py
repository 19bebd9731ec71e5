import pytest
from django.test import Client

from tests.cast import HTMX, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def behind_https(settings):
    settings.PUBLIC_URL = "https://table.test"
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, "table.test"


def names(setting, response, caplog):
    return setting in words(response.text) and setting in caplog.text


def sign_in(**headers):
    return Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)


def test_a_tunnel_s_name_is_answered_with_the_option_to_start_with(client, caplog):
    page = client.get("/", headers={"Host": "odd-words.tunnel.test", "X-Forwarded-Proto": "https"})
    assert page.status_code == 400
    assert names("--url https://odd-words.tunnel.test", page, caplog)


def test_a_second_name_is_answered_with_the_list_of_hosts(behind_https, client, caplog):
    assert names("TABLESIDE_HOSTS", client.get("/", headers={"Host": "other.test"}), caplog)


def test_a_host_stays_text(client):
    assert "<b>" not in client.get("/", headers={"Host": "<b>"}).text


def test_a_proxy_that_is_not_believed_is_named(behind_https, client, caplog):
    page = client.get("/", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="127.0.0.2")
    assert names("TABLESIDE_PROXY=127.0.0.2", page, caplog)


def test_a_proxy_that_is_silent_about_https_ends_the_redirects(behind_https, client, caplog):
    pages = [client.get("/") for _ in range(4)]
    assert [page.status_code for page in pages] == [301, 301, 301, 400]
    assert names("X-Forwarded-Proto", pages[-1], caplog)


def test_plain_http_is_sent_to_https_but_not_for_ever(behind_https, client):
    page = client.get("/about/")
    assert page["Location"] == "https://table.test/about/"
    assert "no-store" in page["Cache-Control"]
    assert page.cookies["tableside_redirects"]["secure"]


def test_a_form_through_a_proxy_that_rewrites_the_host_names_the_address(caplog):
    page = sign_in(Origin="https://play.test")
    assert (page.status_code, names("TABLESIDE_URL", page, caplog)) == (403, True)


def test_a_tap_through_a_proxy_that_is_not_believed_gets_a_refusal(caplog):
    page = sign_in(Origin="https://testserver", **{"X-Forwarded-Proto": "https"}, **HTMX)
    assert ("data-refusal" in page.text, names("TABLESIDE_PROXY", page, caplog)) == (True, True)


@pytest.mark.parametrize(
    "headers",
    [{}, {"Origin": "null"}, {"Origin": "https://a.test", "Sec-Fetch-Site": "cross-site"}],
)
def test_a_stale_or_foreign_form_blames_no_setting(headers):
    page = sign_in(**headers)
    assert (page.status_code, "TABLESIDE" in page.text) == (403, False)
