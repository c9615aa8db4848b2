"""A chat server on this machine that answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

# A response that closes the connection without a word.
HANG_UP = object()


def completion(content, finish_reason="stop", model="m", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"content": content, **message},
    }
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return 200, {"model": model, "choices": [choice], "usage": usage}


def refusal(status, message, **headers):
    return status, {"error": {"message": message}}, headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = body["messages"][-1]["content"]
        with self.server.lock:
            number = len(self.server.requests)
            request = SimpleNamespace(number=number, body=body, prompt=prompt, headers=self.headers)
            self.server.requests.append(request)
        is_known = self.path == "/v1/chat/completions"
        response = self.server.respond(request) if is_known else (404, {"detail": "Not Found"})
        if isinstance(response, str):
            response = completion(response, model=body["model"])
        if response is not HANG_UP:
            with suppress(ConnectionError):  # The client may have been killed.
                self._send(*response)

    def _send(self, status, document, headers=None):
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", len(body))
        for name, value in (headers or {}).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serving(respond=lambda request: "Answer: True"):
    """`respond` gives a reply's text, `HANG_UP`, or a status with a body and perhaps headers.

    It can be replaced at any time. `requests` lists all that were received, and a response that
    waits for the event `release` is let go when the server closes.
    """
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.respond, server.requests = respond, []
        server.lock, server.release = threading.Lock(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.release.set()
            server.shutdown()
