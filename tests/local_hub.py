"""A stand-in for Hugging Face on the loopback address, serving a folder of models."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        _, owner, name, _, _, file = self.path.split("/", 5)
        path, hub = self.server.folder / f"{owner}--{name}" / file, self.server
        if not path.exists():
            self.send_error(404)
            return None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.honours_ranges else 0
        hub.requests.append((file, start))
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", path.stat().st_size - start)
        with path.open("rb") as content:
            self.send_header("ETag", hashlib.file_digest(content, "sha256").hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return path, start

    def do_GET(self):
        path, start = self.do_HEAD()
        with path.open("rb") as file, suppress(ConnectionError):
            file.seek(start)
            while chunk := file.read(2**20):
                self.wfile.write(chunk)
                if self.server.stall_after and file.tell() > self.server.stall_after:
                    self.rfile.read()  # Until the client hangs up.
                    return

    def log_message(self, *_):
        pass


@contextmanager
def listening(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serving(folder, monkeypatch):
    """Child processes started inside the block use it."""
    with listening(Handler) as hub:
        hub.folder, hub.requests, hub.stall_after, hub.honours_ranges = folder, [], None, True
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


@contextmanager
def serving_files(folder):
    class Files(SimpleHTTPRequestHandler):
        log_message = Handler.log_message

    with listening(partial(Files, directory=folder)) as server:
        yield server.url
