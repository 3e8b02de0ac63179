"""Has an OpenAI-compatible server, such as vLLM or llama-server, write the answers."""

import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import httpx2

from mootmap.core.engines.guide import grammar
from mootmap.core.engines.writers import TOO_LONG, Answer, Request
from mootmap.core.errors import ModelError, naming
from mootmap.core.text import shorten

KEY_VARIABLE = "MOOTMAP_API_KEY"
AT_ONCE = 4
TIMEOUT = httpx2.Timeout(600, connect=10)
WAITS = (0.5, 2, 8)
"""Seconds before each further try."""
_PASSING = {408, 429, 500, 502, 503, 504}


def address(url: str) -> str:
    """Its API's root. A key has no place in it, since addresses are shown and stored."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ModelError("The server’s address must look like http://host:8000.")
    if "@" in parts.netloc or parts.query:
        raise ModelError(f"The server’s address must hold no password or key; set {KEY_VARIABLE}.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"


class ServerWriter:
    def __init__(self, url: str, model: str | None, key: str | None) -> None:
        self.url = address(url)
        self._key = (key or os.environ.get(KEY_VARIABLE, "")).strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError("The server’s key has characters that no key can have.")
        # With no proxy and no redirects, comments go to this address and to no other.
        self._client = httpx2.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=TIMEOUT,
            trust_env=False,
        )
        with naming(self.url, ModelError):
            try:
                offered = {entry["id"]: entry for entry in self._ask("models")["data"]}
            except (KeyError, TypeError) as error:
                raise ModelError("not an OpenAI-compatible server") from error
            if model not in offered and (len(offered) != 1 or model):
                names = shorten(", ".join(map(str, offered)), 300)
                raise ModelError(f"choose one of its models, with --model: {names}")
        self.name = model or str(next(iter(offered)))
        self._takes_grammar = offered[self.name].get("owned_by") == "llamacpp"

    def __call__(self, requests: Sequence[Request]) -> Iterator[Answer]:
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            yield from pool.map(self._complete, requests)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _complete(self, request: Request) -> Answer:
        messages = [("system", request.instruction), ("user", request.prompt)]
        body = {
            "model": self.name,
            "messages": [{"role": role, "content": content} for role, content in messages],
            "temperature": 0,
            "max_tokens": request.most_tokens,
        }
        if self._takes_grammar and request.lines:
            body["grammar"] = grammar(request.lines)
        with naming(f"{self.url}: {request.name}", ModelError):
            reply = self._ask("chat/completions", body)
            try:
                choice, read = reply["choices"][0], (reply.get("usage") or {}).get("prompt_tokens")
                answer = Answer(
                    str(choice["message"]["content"] or ""),
                    is_cut_off=choice.get("finish_reason") == "length",
                )
            except (KeyError, IndexError, TypeError, AttributeError) as error:
                raise ModelError("the reply is not a chat completion") from error
            # Some servers drop the start of a long prompt. No text has far fewer tokens than words.
            if isinstance(read, int) and 500 < read < 0.9 * len(request.prompt.split()):
                raise ModelError(f"the server read only {read:,} tokens of it. {TOO_LONG}")
        return answer

    def _ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        for wait in (*WAITS, None):
            try:
                response = self._client.request(
                    "POST" if body else "GET", f"{self.url}/{path}", json=body
                )
                if response.is_success:
                    return response.json()
                said = response.text.replace(self._key, "…") if self._key else response.text
                cause = f"HTTP {response.status_code}: {shorten(said, 200)}"
                if response.status_code not in _PASSING:
                    raise ModelError(cause + f". {TOO_LONG}" * ("context" in said))
                asked = response.headers.get("Retry-After", "")
                wait = wait and max(wait, min(int(asked), 60) if asked.isdecimal() else 0)
            except httpx2.TimeoutException:
                cause = "it did not answer in time"
            except httpx2.HTTPError as error:
                cause = f"it cannot be reached ({type(error).__name__})"
            except ValueError as error:
                raise ModelError("its reply is not JSON") from error
            time.sleep(wait or 0)
        raise ModelError(f"{cause}, after {len(WAITS) + 1} tries")
