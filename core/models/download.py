"""Fetches a model's files from Hugging Face.

huggingface_hub starts an interrupted file again from nothing, so the transfer is done here.
"""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import httpx2
from huggingface_hub import get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from mootmap.core.errors import ModelError
from mootmap.core.progress import Progress

TIMEOUT_SECONDS = 60


def download(name: str, revision: str, files: Sequence[str], folder: Path) -> Iterator[Progress]:
    """Each file appears under its name only when it is whole."""
    try:
        for file in files:
            if not (folder / file).exists():
                yield from _download_file(
                    hf_hub_url(name, file, revision=revision), folder / file, name
                )
    except HfHubHTTPError as error:
        status = error.response.status_code
        raise ModelError(
            f"Hugging Face refused the download (HTTP {status}); check the name, or choose a "
            "model file"
        ) from error
    except (httpx2.HTTPError, ConnectionError) as error:
        raise ModelError(
            f"the download from Hugging Face failed ({error}); try again to resume, or choose a "
            "model file"
        ) from error


def _download_file(url: str, target: Path, name: str) -> Iterator[Progress]:
    remote = get_hf_file_metadata(url, timeout=TIMEOUT_SECONDS)
    size, digest = remote.size or 0, remote.etag or ""
    partial = target.with_name(target.name + ".part")
    partial.parent.mkdir(parents=True, exist_ok=True)
    done = partial.stat().st_size if partial.exists() else 0
    if done < size:
        headers = build_hf_headers() | {"Accept-Encoding": "identity", "Range": f"bytes={done}-"}
        with get_session().stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT_SECONDS
        ) as response:
            response.raise_for_status()
            resumed = response.status_code == httpx2.codes.PARTIAL_CONTENT
            with partial.open("ab" if resumed else "wb") as file:
                for chunk in response.iter_bytes(2**20):
                    file.write(chunk)
                    yield Progress(f"Downloading {name}", file.tell() // 10**6, size // 10**6)
    # The hub's ETag is the SHA-256 of a large file, and a git hash of a small one.
    if partial.stat().st_size != size or (len(digest) == 64 and sha256_of(partial) != digest):
        partial.unlink()
        raise ModelError(f"{target.name} arrived damaged; try again")
    partial.replace(target)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
