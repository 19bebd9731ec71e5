"""A real nginx on loopback, which buffers every response whatever the server asks."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.processes.conftest import eventually

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {
        listen 127.0.0.1:%d;
        location / {
            proxy_pass http://127.0.0.1:%d;
            proxy_http_version 1.0;  # over 1.1 it passes each chunk on
            proxy_set_header Host $http_host;
            proxy_buffering on;
            proxy_ignore_headers X-Accel-Buffering;
        }
    }
}
"""


@contextmanager
def buffering_nginx(server, folder):
    """Yields the address that reaches `server` through it."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs nginx installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    behind = urlsplit(server)
    (folder / "nginx.conf").write_text(CONFIG % (port, behind.port))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            eventually((folder / "nginx.pid").exists, 10)
            yield f"http://{behind.hostname}:{port}"
        finally:
            nginx.terminate()
