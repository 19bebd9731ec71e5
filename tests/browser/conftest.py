"""Real Chromium against the real server, which runs in a thread of the test process."""

import os
import shutil
import socket
import threading
import time
from contextlib import suppress

import pytest
import uvicorn
from django.conf import settings
from django.db import OperationalError, connection
from playwright.sync_api import Error, expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
# Chromium reports a refusal's status, or a cut connection, as an error of its own.
NOT_OURS = (
    "status of 40",
    "status of 422",
    "ERR_INTERNET_DISCONNECTED",
    "ERR_FAILED",
    "Failed to fetch",
)
# The lightest first. Without any, Playwright looks for its own.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")

WAIT = 15_000 if os.environ.get("CI") else 6_000

expect.set_options(timeout=WAIT)


@pytest.fixture(scope="package")
def server(django_db_setup):
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        "tableside.asgi:application",
        lifespan="on",
        log_config=None,
        ws="none",
        timeout_graceful_shutdown=1,
    )
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    while not running.started:
        assert thread.is_alive()
        time.sleep(0.02)
    # By this name it is no "secure context", just as on a table's Wi-Fi.
    yield f"http://table.test:{listener.getsockname()[1]}"
    running.should_exit = True
    thread.join()


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        try:
            browser = playwright.chromium.launch(
                executable_path=next(filter(None, map(shutil.which, CHROMIUMS)), None),
                args=["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"],
            )
        except Error:
            how = "Browser tests need Chromium. Run: .venv/bin/playwright install chromium"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(how)
        yield browser


@pytest.fixture(scope="package")
def _patient_flush(django_db_setup):
    """A closed page's last request may still be reading, and deadlock with PostgreSQL's flush."""
    flush = connection.ops.execute_sql_flush

    def flush_again_if_need_be(statements):
        try:
            flush(statements)
        except OperationalError:
            time.sleep(1)
            flush(statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(connection.ops, "execute_sql_flush", flush_again_if_need_be)
        yield


@pytest.fixture(autouse=True)
def _committing(chromium, server, _patient_flush, transactional_db):
    """The server's threads only see what is committed."""


@pytest.fixture
def visit(chromium, server, _committing):
    """Open a page as someone. Any console error or breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_page(person, path=None, *, phone=False, **options):
        context = chromium.new_context(
            base_url=server, reduced_motion="reduce", **(PHONE if phone else LAPTOP) | options
        )
        contexts.append(context)
        context.set_default_timeout(WAIT)
        if person:
            context.add_cookies(
                [
                    {
                        "name": settings.SESSION_COOKIE_NAME,
                        "value": person.client.cookies[settings.SESSION_COOKIE_NAME].value,
                        "url": server,
                    }
                ]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(path or person.url("table"))
        if page.locator("#screen").count():
            expect(page.locator("body")).to_have_attribute("data-stream", "open")
        return page

    yield open_page
    for context in contexts:
        # Closing a page in the middle of a navigation can hang Chromium.
        with suppress(Error):
            context.pages[0].goto("about:blank")
        context.close()
    assert [error for error in errors if not any(known in error for known in NOT_OURS)] == []
