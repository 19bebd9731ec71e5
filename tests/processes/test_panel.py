import re

import httpx

from tableside.backups import migrations_in
from tests.processes.conftest import PLAIN_HTTP


def submit(client, url, **typed):
    page = client.get(url)
    return client.post(page.url, data={"csrfmiddlewaretoken": client.cookies["csrftoken"], **typed})


def test_a_locked_out_administrator_gets_back_in_and_downloads_a_backup(install, tmp_path):
    first_run = re.search(r"administrator: (\S+)", install.serve().log.read_text())[1]
    browser = {"base_url": install.address, "follow_redirects": True, "timeout": 60, **PLAIN_HTTP}
    with httpx.Client(**browser) as client:
        submit(client, first_run, username="root", password="soon forgotten")
    link = re.search(r"http\S+", install.run("let-in").stdout)[0]
    assert link.startswith(f"{install.address}/accounts/")
    with httpx.Client(**browser) as client:
        submit(client, link, password1="a fresh long one", password2="a fresh long one")
        submit(client, "/accounts/login/", login="root", password="a fresh long one")
        backup = client.post("/admin/backup/", headers={"X-CSRFToken": client.cookies["csrftoken"]})
    (file := tmp_path / "downloaded").write_bytes(backup.content)
    assert ("campaigns", "0001_initial") in migrations_in(file)
