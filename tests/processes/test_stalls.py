"""Slow senders and a killed parent, against a real server."""

import os
import resource
import socket
from contextlib import ExitStack
from io import BytesIO

import psutil
import pytest
from PIL import Image

from tests.processes.conftest import eventually, on_postgresql
from tests.processes.play import TENSION

pytestmark = pytest.mark.journey

PICTURE = "/c/1/picture/campaign/1"


def photo():
    """7 MB, as noise doesn't compress."""
    noise = Image.frombytes("RGB", (1550, 1550), os.urandom(3 * 1550 * 1550))
    noise.save(file := BytesIO(), "PNG", compress_level=0)
    return {"image": ("photo.png", file.getvalue())}


def test_play_goes_on_while_six_uploads_stall_and_each_can_still_finish(demo):
    gm = demo.serve("--demo").sign_in("GM")
    upload = gm.build_request("POST", PICTURE, files=photo())
    head = "".join(f"{name}: {value}\r\n" for name, value in upload.headers.items())
    whole = f"POST {PICTURE} HTTP/1.1\r\n{head}\r\n".encode() + upload.read()
    with ExitStack() as held:
        phones = [
            held.enter_context(socket.create_connection(("127.0.0.1", demo.port), 30))
            for _ in range(6)
        ]
        for phone in phones:
            phone.sendall(whole[:-1000])
        assert (gm.post(TENSION).status_code, demo.answers()) == (204, True)
        phones[3].sendall(whole[-1000:])
        assert phones[3].recv(12) == b"HTTP/1.1 204"
    kind = {"Content-Type": upload.headers["Content-Type"]}
    chunked = gm.post(PICTURE, content=iter([upload.read()]), headers=kind)
    assert (chunked.request.headers["Transfer-Encoding"], chunked.status_code) == ("chunked", 204)
    assert "Traceback" not in demo.log.read_text()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_an_upload_to_a_full_disk_is_answered_and_can_be_sent_again(demo):
    gm, files = demo.serve("--demo").sign_in("GM"), photo()
    resource.prlimit(demo.process.pid, resource.RLIMIT_FSIZE, (2**20, resource.RLIM_INFINITY))
    refused = gm.post(PICTURE, files=files)
    assert (refused.status_code, "disk" in refused.text) == (503, True)
    resource.prlimit(demo.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert gm.post(PICTURE, files=files).status_code == 204


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@on_postgresql
def test_workers_end_with_a_killed_parent(install):
    family = psutil.Process(install.serve("--workers=2").process.pid).children()
    try:
        install.process.kill()
        eventually(lambda: all(map(has_ended, family)))
    finally:
        for survivor in (each for each in family if not has_ended(each)):
            survivor.kill()
    assert install.serve().answers()
