"""Getting back in: by mail through a real server, by an administrator's link, and by command."""

import re
import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from django.test import Client
from django.urls import reverse

from tableside.accounts.forms import Credentials
from tableside.cli import main
from tableside.cli.doctor.inside import check_mail
from tableside.models import Site, User
from tests.cast import soup, words
from tests.tableside.test_admin import filled, person_page

OLD, NEW = "the old password", "a fresh long one"
LINK = r"http://\S+/password/reset/key/\S+"


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer.startswith("250"):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture
def closed_port(settings):
    """Mail goes to a port of our own on loopback, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        yield held


@pytest.fixture
def inbox(settings, closed_port):
    closed_port.close()
    server = Controller(Inbox(), settings.EMAIL_HOST, settings.EMAIL_PORT, server_hostname="test")
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def no_mail(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"


@pytest.fixture
def cleo(db):
    return User.objects.create_user("cleo", "cleo@example.org", OLD)


def ask(email):
    return words(
        Client().post(reverse("account_reset_password"), {"email": email}, follow=True).text
    )


def link_for(admin_client, user):
    page = admin_client.post(reverse("admin:tableside_user_reset_link", args=[user.pk]))
    return soup(page.text).select_one(".link").text


def use(link, client=None):
    client = client or Client()
    opened = client.get(link)
    return client.post(
        opened.get("Location", link), {"password1": NEW, "password2": NEW}, follow=True
    )


def has_new_password(user):
    return User.objects.get(pk=user.pk).check_password(NEW)


def first_page(admin_client):
    return words(admin_client.get(reverse("admin:index")).text)


def test_a_mailed_link_sets_a_password_and_leads_to_signing_in(inbox, cleo):
    assert "We have sent you an email" in ask("Cleo@Example.org")
    done = soup(use(re.search(LINK, inbox[0].get_content())[0]).text)
    assert has_new_password(cleo)
    assert "Your username is cleo." in words(done)
    assert done.select_one(f"main a[href='{reverse('account_login')}']")


@pytest.mark.parametrize("server", ["no_mail", "closed_port"])
@pytest.mark.parametrize("email", ["cleo@example.org", "stranger@example.org"])
def test_a_reset_that_was_not_mailed_says_so_and_whom_to_ask(request, cleo, server, email):
    request.getfixturevalue(server)
    page = ask(email)
    assert re.search("No mail was sent|has no mail server", page)
    assert "Ask whoever runs this Tableside" in page


def test_no_other_account_page_claims_to_have_sent_mail(no_mail, client, cleo):
    client.force_login(cleo)
    page = client.post(reverse("account_email"), {"action_send": "", "email": cleo.email})
    assert "No mail was sent" in page.text


def test_a_test_mail_arrives_and_the_first_page_says_that_mail_works(inbox, admin_client):
    assert "untried" in first_page(admin_client)
    admin_client.post(reverse("admin:test-mail"), {"to": "host@example.org"})
    assert [message["To"] for message in inbox] == ["host@example.org"]
    assert "Mail works" in first_page(admin_client)


def test_a_refused_test_mail_gives_the_servers_reason(inbox, admin_client):
    inbox.answer = "554 Relaying is off"
    page = words(admin_client.post(reverse("admin:test-mail"), {"to": "host@example.org"}).text)
    assert re.search("Nothing was sent.*Relaying is off", page)
    assert re.search("The last mail wasn’t sent.*Relaying is off", first_page(admin_client))


def test_a_corrected_address_is_the_only_one_that_resets(inbox, admin_client, cleo):
    ask(cleo.email)
    form = filled(admin_client, person_page(cleo)) | {"email": "right@example.org"}
    admin_client.post(person_page(cleo), form)
    # As an earlier release would have left it.
    EmailAddress.objects.create(user=cleo, email="cleo@example.org")
    ask("cleo@example.org")
    ask("right@example.org")
    assert [bool(re.search(LINK, each.get_content())) for each in inbox] == [True, False, True]


def test_a_person_replaces_and_removes_their_address_without_mail(no_mail, client, cleo):
    client.force_login(cleo)
    for action, left in (("action_add", "new@example.org"), ("action_remove", "")):
        client.post(reverse("account_email"), {action: "", "email": "new@example.org"})
        assert User.objects.get(pk=cleo.pk).email == left


def test_no_form_gives_two_accounts_one_address(admin_client, admin_user, cleo):
    Site.objects.create(sign_up="anyone")
    taken, mine = {"email": "CLEO@example.org"}, person_page(admin_user)
    answers = [
        admin_client.post(mine, filled(admin_client, mine) | taken).text,
        admin_client.post(reverse("account_email"), {"action_add": ""} | taken).text,
        Client().post(reverse("account_signup"), {"username": "b", "password1": NEW} | taken).text,
        str(Credentials({"username": "b", "password": NEW} | taken).errors),
    ]
    assert [bool(re.search("Another account has|already", each)) for each in answers] == [True] * 4


def test_an_administrators_link_sets_a_password_and_signs_nobody_in(
    no_mail, admin_client, client, cleo
):
    use(link_for(admin_client, cleo), client)
    assert has_new_password(cleo)
    assert "/login/" in client.get(reverse("campaigns")).url


@pytest.mark.parametrize("ending", ["use", "sign-in", "password", "email", "three days"])
def test_what_ends_a_reset_link(admin_client, cleo, monkeypatch, ending):
    link = link_for(admin_client, cleo)
    assert "Set a new password" in Client().get(link, follow=True).text
    if ending == "use":
        use(link)
    elif ending == "sign-in":
        Client().post(reverse("account_login"), {"login": "cleo", "password": OLD})
    elif ending == "password":
        cleo.set_password("another long one")
        cleo.save()
    elif ending == "email":
        User.objects.filter(pk=cleo.pk).update(email="new@example.org")
    else:
        later = default_token_generator._now() + timedelta(days=3, minutes=1)
        monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert "This link has ended" in use(link).text


def test_a_reset_link_opens_nothing_else(admin_client, admin_user, cleo):
    key = re.search(r"/key/\w+-(.+)/", link_for(admin_client, cleo))[1]
    others = re.sub(r"(/key/\w+-).+/", rf"\g<1>{key}/", link_for(admin_client, admin_user))
    assert "This link has ended" in use(others).text
    for route in ("join", "claim", "display", "calendar-feed", "first-run", "demo-link"):
        assert Client().get(reverse(route, args=[key])).status_code == 404


def test_a_guest_gets_no_password_link(admin_client, plain):
    page = reverse("admin:tableside_user_reset_link", args=[plain.ada.user.pk])
    assert "A guest has no password" in admin_client.post(page, follow=True).text


@pytest.fixture
def let_in(monkeypatch, capsys):
    monkeypatch.setattr("tableside.cli.let_in.start_django", lambda: None)  # it has started

    def run(*arguments):
        main(["let-in", *arguments])
        return re.search(LINK, capsys.readouterr().out)[0]

    return run


def test_a_command_lets_a_disabled_administrator_back_in(let_in, admin_user, client):
    User.objects.update(is_active=False, is_staff=False)
    use(let_in())
    client.post(reverse("account_login"), {"login": "admin", "password": NEW})
    assert client.get(reverse("admin:index")).status_code == 200


def test_the_command_names_the_administrators_when_it_cannot_tell_which(let_in, admin_user, cleo):
    User.objects.create_superuser("root")
    for arguments in ([], ["cleo"]):
        with pytest.raises(SystemExit, match="Name one of the administrators: admin, root"):
            let_in(*arguments)


def test_too_many_tries_get_a_page_of_ours(no_mail, cleo):
    assert "Back to your campaigns" in next(
        page for page in (ask(cleo.email) for _ in range(10)) if "Too many tries" in page
    )


def test_the_doctor_wants_a_real_sender_and_sends_nothing(inbox, settings):
    assert "TABLESIDE_MAIL_FROM" in check_mail().remedy
    settings.DEFAULT_FROM_EMAIL = "gm@example.org"
    assert (check_mail().remedy, inbox) == ("", [])
