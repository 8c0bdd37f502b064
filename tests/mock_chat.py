"""An OpenAI-compatible endpoint on loopback, which answers and fails as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-only-for-this-endpoint"


def completion(content, finish_reason="stop", prompt_tokens=50, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": prompt_tokens}}, {}


def error(status, message, headers=None, **fields):
    return status, {"error": {"message": message, **fields}}, headers or {"retry-after-ms": "1"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body | {"headers": dict(self.headers)})
        answer = self.server.answer
        answer = answer(body) if callable(answer) else answer
        status, content, headers = completion(answer) if isinstance(answer, str) else answer
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


class MockChat(ThreadingHTTPServer):
    """`answer` is a reply's text, a whole response, or a function of the request to either."""

    def __init__(self, answer="1. coral reefs\n2. marine biology"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.requests = answer, []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        self.variables = {"UKX_LLM_URL": self.url, "UKX_LLM_MODEL": "mock", "UKX_LLM_KEY": KEY}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that has timed out closes its end."""
