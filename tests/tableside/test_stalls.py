"""Who is served while others are slow. Django's place is taken by views that wait to be let go."""

import asyncio
import functools
import shutil
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.db import connection
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import reverse

from tableside.serving import receiving, replies, spools
from tableside.serving.people import USER_KEY
from tableside.serving.threads import InThreads
from tableside.serving.turns import Work, work_of

MB = 2**20
ROLL, PAGE, EXPORT = "POST /c/2/characters/1/roll", "GET /c/1/ledger/", "GET /c/1/export"
PICTURE, SEARCH = "POST /c/1/picture/campaign/1", "GET /c/1/journal/?q=troll"
LOGIN = "POST /accounts/login/"
PEOPLE = ["ada", "ben", "cleo", "dev", "eli", "fay"]
FILE = [bytes([number]) * (MB // 8) for number in range(24)]
WHOLE = b"".join(FILE)


def scope_of(line, headers=(), address="10.0.0.1"):
    method, target = line.split()
    path, _, query = target.partition("?")
    return {
        "type": "http",
        "http_version": "1.1",
        "method": method,
        "path": path,
        "query_string": query.encode(),
        "client": (address, 1),
        "headers": [(name.encode(), value.encode()) for name, value in dict(headers).items()],
    }


class Server:
    def __init__(self):
        self.application, self.let_go = InThreads(self.wsgi), threading.Event()
        self.began, self.closed, self.tasks = [], Counter(), []
        self.views = defaultdict(lambda: HttpResponse)

    def wsgi(self, environ, start):
        who = environ["HTTP_COOKIE"].partition("=")[2]
        self.began.append(who)
        if "HTTP_HELD" in environ:
            assert self.let_go.wait(30)
        if who.split("-")[0] in [*PEOPLE, "zoe"]:
            environ["asgi.scope"][USER_KEY] = who, who.split("-")[0]
        response = self.views[who](environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
        response.close = lambda: self.closed.update([who])
        start("200 OK", response.items())
        return response

    def ask(self, line, who, *chunks, more=False, reads=True, address="10.0.0.1", **headers):
        call = SimpleNamespace(inbox=asyncio.Queue(), reading=asyncio.Event(), sent=[])
        for chunk in chunks:
            call.inbox.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
        if not more:
            call.inbox.put_nowait({"type": "http.request"})
        if reads:
            call.reading.set()

        async def send(message):
            await call.reading.wait()
            call.sent.append(message)

        async def run():
            await self.application(scope, call.inbox.get, send)
            call.status = call.sent[0]["status"] if call.sent else None
            call.body = b"".join(each.get("body", b"") for each in call.sent)
            call.is_whole = len(call.sent) > 1 and not call.sent[-1].get("more_body")
            return call

        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"cookie": f"{settings.SESSION_COOKIE_NAME}={who}", "hx-request": "true"}
        scope = scope_of(line, headers, address)
        call.done = asyncio.create_task(run())
        self.tasks.append(call.done)
        return call

    async def knows(self, *people):
        for who in people:
            await self.ask(PAGE, who).done
        self.began.clear()
        self.closed.clear()

    async def serves_a_roll(self, who="zoe"):
        return (await self.ask(ROLL, who).done).status == 200

    async def until(self, check):
        while not check():
            await asyncio.sleep(0.002)


@pytest.fixture
def server():
    return Server()


def in_a_loop(test):
    async def bounded(server, **others):
        try:
            async with asyncio.timeout(20):
                await server.knows(*PEOPLE, "zoe")
                await test(server=server, **others)
        finally:
            server.let_go.set()

    @functools.wraps(test)
    def run(**fixtures):
        # Playwright keeps a loop running in the main thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, bounded(**fixtures)).result()

    return run


def full_disk(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=spools.LEFT_FREE))


@pytest.mark.parametrize("headers", [{}, {"content_length": str(len(WHOLE))}], ids=str)
@in_a_loop
async def test_an_upload_takes_no_thread_until_it_is_all_here(server, headers):
    uploads = [server.ask(PICTURE, who, *FILE[:-1], more=True, **headers) for who in PEOPLE]
    await server.until(lambda: all(each.inbox.empty() for each in uploads))
    assert (await server.serves_a_roll(), server.began) == (True, ["zoe"])
    for upload in uploads:
        upload.inbox.put_nowait({"type": "http.request", "body": FILE[-1]})
    assert [(await each.done).body == WHOLE for each in uploads] == [True] * 6


@pytest.mark.parametrize("limit", ["SILENCE_SECONDS", "WHOLE_SECONDS"])
@in_a_loop
async def test_a_stalled_upload_is_given_up(server, monkeypatch, limit):
    monkeypatch.setattr(receiving, limit, 0.05)
    told = await server.ask(PICTURE, "ada", *FILE, more=True).done
    assert (told.status, b"stopped arriving" in told.body, server.began) == (408, True, [])


@in_a_loop
async def test_an_upload_that_is_cut_off_is_not_acted_on(server):
    upload = server.ask(PICTURE, "ada", *FILE, more=True)
    upload.inbox.put_nowait({"type": "http.disconnect"})
    assert ((await upload.done).sent, server.began) == ([], [])


@in_a_loop
async def test_too_large_an_upload_is_refused_whether_or_not_it_says_its_length(
    server, monkeypatch
):
    monkeypatch.setattr(receiving, "MAX_UPLOAD", MB)
    said = await server.ask(PICTURE, "ada", more=True, content_length=str(MB + 1)).done
    chunked = await server.ask(PICTURE, "ada", *FILE, more=True).done
    assert (said.status, chunked.status, server.began) == (413, 413, [])


@pytest.mark.parametrize(
    ("limit", "first", "second", "status"),
    [
        ("MOST_EACH", "ada", "ada", 503),
        ("MOST_EACH", "ada", "ben", 200),
        ("MOST_FOR_STRANGERS", "stranger", "another", 503),
        ("MOST", "ada", "ben", 503),
    ],
)
@in_a_loop
async def test_uploads_share_a_bounded_room(server, monkeypatch, limit, first, second, status):
    monkeypatch.setattr(spools, limit, 4 * MB)
    stalled = server.ask(PICTURE, first, *FILE, more=True)
    await server.until(stalled.inbox.empty)
    assert (await server.ask(PICTURE, second, *FILE, address="10.0.0.2").done).status == status
    assert await server.serves_a_roll(first)
    stalled.inbox.put_nowait({"type": "http.disconnect"})
    await stalled.done
    assert (await server.ask(PICTURE, second, *FILE).done).status == 200


@pytest.fixture
def cookie(transactional_db, admin_client):
    return admin_client.cookies[settings.SESSION_COOKIE_NAME].value


@in_a_loop
async def test_a_first_request_that_is_large_has_a_persons_room(server, cookie, monkeypatch):
    monkeypatch.setattr(spools, "MOST_FOR_STRANGERS", MB)
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)
    for who, status in ((cookie, 200), ("a" * 32, 503)):
        upload = server.ask(PICTURE, who, *FILE, content_length=str(len(WHOLE)))
        assert (await upload.done).status == status


@in_a_loop
async def test_an_upload_leaves_the_last_of_the_disk_to_play(server, monkeypatch):
    full_disk(monkeypatch)
    told = await server.ask(PICTURE, "ada", *FILE).done
    assert (told.status, b"disk" in told.body, await server.serves_a_roll()) == (503, True, True)


@pytest.mark.parametrize("path", ["/campaigns/import/", "/c/1/settings/pack"])
def test_a_full_temporary_folder_gives_a_message(admin_client, monkeypatch, path):
    def no_space(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(TemporaryUploadedFile, "__init__", no_space)
    told = admin_client.post(path, {"file": SimpleUploadedFile("a.zip", WHOLE)})
    assert (told.status_code, "disk" in told.text) == (503, True)


@pytest.mark.parametrize("kind", ["whole", "streamed", "file"])
@in_a_loop
async def test_a_download_is_done_with_its_thread_before_it_is_read(server, tmp_path, kind):
    (file := tmp_path / "backup").write_bytes(WHOLE)
    view = {
        "whole": lambda body: HttpResponse(WHOLE),
        "streamed": lambda body: StreamingHttpResponse(FILE),
        "file": lambda body: FileResponse(opened.enter_context(file.open("rb"))),
    }[kind]
    server.views |= dict.fromkeys(PEOPLE, view)
    with ExitStack() as opened:
        downloads = [server.ask(EXPORT, who, reads=False) for who in PEOPLE]
        await server.until(lambda: server.closed.total() == 6)
    assert await server.serves_a_roll()
    for download in downloads:
        download.reading.set()
        assert ((await download.done).body == WHOLE, download.is_whole) == (True, True)


@in_a_loop
async def test_an_export_arrives_whole_from_a_full_disk(server, monkeypatch):
    full_disk(monkeypatch)
    server.views["ada"] = lambda body: StreamingHttpResponse(FILE)
    download = await server.ask(EXPORT, "ada").done
    assert (download.body == WHOLE, download.is_whole) == (True, True)


@in_a_loop
async def test_a_stalled_reader_is_given_up_even_on_a_full_disk(server, monkeypatch):
    full_disk(monkeypatch)
    monkeypatch.setattr(replies, "SILENCE_SECONDS", 0.05)
    server.views["ada"] = lambda body: StreamingHttpResponse(FILE)
    download = await server.ask(EXPORT, "ada", reads=False).done
    assert (download.is_whole, server.closed["ada"]) == (False, 1)


@in_a_loop
async def test_progress_is_sent_while_the_work_goes_on(server):
    def report():
        yield b"half"
        assert server.let_go.wait(30)

    server.views["ada"] = lambda body: StreamingHttpResponse(report())
    page = server.ask("POST /campaigns/import/", "ada")
    await server.until(lambda: len(page.sent) == 2)
    assert page.sent[1]["body"] == b"half"
    server.let_go.set()
    assert (await page.done).is_whole


@in_a_loop
async def test_a_download_that_fails_halfway_does_not_look_whole(server):
    server.views["ada"] = lambda body: StreamingHttpResponse(str(1 / n) for n in (1, 0))
    download = server.ask(EXPORT, "ada")
    with pytest.raises(ZeroDivisionError):
        await download.done
    assert download.sent[-1]["more_body"]


async def threads_held(server, expected):
    """Those that began, once a later roll has shown that the others had their chance."""
    await server.until(lambda: len(server.began) >= expected)
    assert await server.serves_a_roll()
    held = len(server.began) - 1
    server.let_go.set()
    assert {(await each).status for each in server.tasks} == {200}
    return held


@pytest.mark.parametrize(
    ("lines", "threads"),
    [
        ([EXPORT], 1),
        ([SEARCH], 1),
        ([LOGIN], 1),
        (["POST /c/1/ledger/import"], 1),
        ([PAGE], 2),
        ([EXPORT, SEARCH, LOGIN, "POST /c/1/ledger/import", PAGE], 5),
    ],
    ids=str,
)
@in_a_loop
async def test_a_roll_passes_six_people_at_slow_work(server, lines, threads):
    for line in lines:
        for who in PEOPLE[:: -1 if line == PAGE else 1]:
            server.ask(line, who, held="yes")
    assert await threads_held(server, threads) == threads


@in_a_loop
async def test_six_pictures_wait_for_one_thread(server):
    for who in PEOPLE:
        server.ask(PICTURE, who, b"--", held="yes", content_type="multipart/form-data; boundary=a")
    assert await threads_held(server, 1) == 1


@in_a_loop
async def test_one_person_has_one_share_on_all_their_devices(server):
    await server.knows(*(devices := [f"ada-{number}" for number in range(6)]))
    for device in devices:
        for line in (ROLL, PAGE, EXPORT, SEARCH):
            server.ask(line, device, held="yes")
    assert await threads_held(server, 3) == 3


@pytest.mark.parametrize(("addresses", "threads"), [(1, 2), (9, 3)])
@in_a_loop
async def test_a_made_up_cookie_earns_no_share(server, addresses, threads):
    for number in range(9):
        server.ask(ROLL, f"made-up-{number}", held="yes", address=f"10.0.1.{number % addresses}")
    assert await threads_held(server, threads) == threads


@in_a_loop
async def test_someone_who_asks_once_goes_ahead_of_anothers_backlog(server):
    for who in ["ada"] * 4 + ["ben"]:
        server.ask(SEARCH, who, held="yes")
    await threads_held(server, 1)
    assert [who for who in server.began if who != "zoe"] == ["ada", "ben", "ada", "ada", "ada"]


def test_django_says_whose_a_cookie_is(admin_client, admin_user):
    admin_client.get("/", **{"asgi.scope": (scope := {"type": "http"})})
    cookie = admin_client.cookies[settings.SESSION_COOKIE_NAME].value
    assert scope[USER_KEY] == (cookie, str(admin_user.pk))


@pytest.mark.parametrize(
    ("work", "method", "name", "arguments", "query"),
    [
        (Work.DOWNLOAD, "GET", "export-campaign", [1], ""),
        (Work.DOWNLOAD, "GET", "ledger-csv", [1], ""),
        (Work.DOWNLOAD, "GET", "journal-markdown", [1], ""),
        (Work.DOWNLOAD, "GET", "chronicle", [1], ""),
        (Work.DOWNLOAD, "POST", "admin:backup", [], ""),
        (Work.FILE, "POST", "import-xp", [1], ""),
        (Work.ACCOUNT, "POST", "account_login", [], ""),
        (Work.ACCOUNT, "POST", "account_reset_password", [], ""),
        (Work.ACCOUNT, "POST", "account", [], ""),
        (Work.ACCOUNT, "POST", "first-run", ["a"], ""),
        (Work.ACCOUNT, "POST", "admin:test-mail", [], ""),
        (Work.SEARCH, "GET", "journal", [1], "q=troll"),
        (Work.SEARCH, "GET", "history", [1], "kind=roll"),
        (Work.PAGE, "GET", "journal", [1], ""),
        (Work.PAGE, "GET", "import-xp", [1], ""),
        (Work.TAP, "POST", "undo", [1, 1], ""),
        (Work.TAP, "GET", "stream", [1], "once"),
        (Work.TAP, "GET", "display-stream", ["a"], ""),
        (Work.TAP, "GET", "healthz", [], ""),
    ],
)
def test_each_route_is_known_for_its_kind_of_work(work, method, name, arguments, query):
    assert work_of(scope_of(f"{method} {reverse(name, args=arguments)}?{query}"), 0) is work
