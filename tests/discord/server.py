"""A stand-in for Discord on loopback, which holds requests to its documented contract."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

import httpx

TOKEN = "made-up_token-of-the-tests-0123456789"
ADDRESS = f"https://discord.com/api/webhooks/1001/{TOKEN}"
OTHER_ADDRESS = f"https://discord.com/api/webhooks/1002/{TOKEN}"
HANG = "hang"  # save the message, and never answer

_ROUTE = re.compile(rf"/api/webhooks/(\d+)/{TOKEN}(?:/messages/(\d+))?")


def length(text):
    return len(text.encode("utf-16-le")) // 2


def is_too_big(body):
    embeds, total = body.get("embeds", []), 0
    for embed in embeds:
        fields = embed.get("fields", [])
        texts = [
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
            *((field["name"], 256) for field in fields),
            *((field["value"], 1024) for field in fields),
        ]
        total += sum(length(text) for text, _ in texts)
        if len(fields) > 25 or any(length(text) > most for text, most in texts):
            return True
    return length(body.get("content", "")) > 2000 or len(embeds) > 10 or total > 6000


class Discord:
    """`breaches` lists what no client may do. `next` holds answers to give in place of its own."""

    def __init__(self):
        self.messages, self.threads, self.requests, self.breaches = {}, {}, [], []
        self.next, self.headers, self.is_forum = [], {}, False
        self.gone, self.closed_until, self.clock = set(), {}, time.time
        self.hanging, self.released = threading.Event(), threading.Event()
        self._ids = count(5001)
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.http.discord = self
        threading.Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.released.set()
        self.http.shutdown()
        self.http.server_close()

    @property
    def texts(self):
        return [message["text"] for message in self.messages.values()]

    def answer(self, method, address, body):
        url = urlsplit(address)
        hook, message = _ROUTE.fullmatch(url.path).groups()
        self.requests.append((method, json.dumps(body, ensure_ascii=False)))
        broken = {
            "used a dead webhook": hook in self.gone,
            "didn’t wait": self.clock() < self.closed_until.get(hook, 0),
            "may ping": body.get("allowed_mentions") != {"parse": []},
            "too big": is_too_big(body),
            "wrong method": method != ("PATCH" if message else "POST"),
        }
        self.breaches += [what for what, is_so in broken.items() if is_so]
        given = self.next.pop(0) if self.next else None
        if given in (None, HANG):
            status, said = self._save(message, dict(parse_qsl(url.query)), body)
            headers = self.headers
        else:
            status, said, headers = given
        if given == HANG:
            self.hanging.set()
            self.released.wait(30)
            return None
        if status in (401, 404) and said.get("code") != 10008:
            self.gone.add(hook)
        if status == 429 or headers.get("X-RateLimit-Remaining") == "0":
            wait = headers.get("Retry-After") or headers["X-RateLimit-Reset-After"]
            self.closed_until[hook] = self.clock() + float(wait)
        return status, said, headers

    def _save(self, message, query, body):
        thread, text = query.get("thread_id"), body["embeds"][0]["description"]
        if not text.strip() or is_too_big(body):
            return 400, {"code": 50035}
        if message:
            if message not in self.messages or self.messages[message]["thread"] != thread:
                return 404, {"code": 10008}
            self.messages[message]["text"] = text
            return 200, {"id": message}
        if "thread_name" in body:
            if thread or not self.is_forum:
                return 400, {"code": 220002 if thread else 220003}
            self.threads[thread := str(next(self._ids))] = body["thread_name"]
        if self.is_forum and not thread:
            return 400, {"code": 220001}
        if thread and thread not in self.threads:
            return 400, {"code": 10003}
        self.messages[message := str(next(self._ids))] = {"text": text, "thread": thread}
        if query.get("wait") != "true":
            return 204, {}
        return 200, {"id": message, "channel_id": thread or "7"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if answer := self.server.discord.answer(self.command, self.path, body):
            status, said, headers = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(said).encode())

    def do_PATCH(self):
        self.do_POST()

    def log_message(self, *args):
        pass


class ToLoopback(httpx.HTTPTransport):
    """Whatever a request is addressed to, it goes to the stand-in."""

    def __init__(self, discord):
        super().__init__(verify=False)  # there is no TLS here, and loading certificates is slow
        self.discord, self.port = discord, discord.http.server_port

    def handle_request(self, request):
        if (request.url.scheme, request.url.host) != ("https", "discord.com"):
            self.discord.breaches.append(f"went to {request.url.host}")
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(request)
