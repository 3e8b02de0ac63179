"""A file's bytes, through any compression, zip archive or folder, and those bytes as text."""

import bz2
import gzip
import lzma
import posixpath
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

import chardet

from mootmap.core.errors import MootmapError
from mootmap.core.formats import convokit

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_FILE_BYTES = 200_000_000
# Other one-byte code pages are left out: on a short file they are mistaken for Windows-1252.
ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 gb18030 cp932 cp949".split()
)
# Reddit's dumps are packed with a 2 GB window, which has to be allowed.
_open_zstd = partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31})
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    b"\x50\x2a\x4d\x18": _open_zstd,
}
_PACKED_SUFFIXES = ".gz", ".bz2", ".xz", ".zst"
_DAMAGE = EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile, gzip.BadGzipFile


class EncodingError(MootmapError):
    """The bytes are not text in the encoding that was tried."""


@dataclass(frozen=True)
class Source:
    file: IO[bytes]
    name: str
    suffix: str
    """The name's ending under that of any compression, in lower case."""
    beside: Callable[[str], bytes]
    """The content of another file in the same folder, which is empty if there is none."""
    progress: Callable[[], float]
    is_workbook: bool = False


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    if path.is_dir():
        path /= _main_file([child.name for child in path.iterdir()], "folder")
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(path.open("rb"))
            head, size = raw.peek(8)[:8], path.stat().st_size or 1
            inner: Path | zipfile.Path = path
            file: IO[bytes] = raw
            is_workbook = False
            if head.startswith(b"PK\x03\x04"):
                archive = stack.enter_context(zipfile.ZipFile(raw))
                if is_workbook := "xl/workbook.xml" in archive.namelist():
                    check_size(sum(member.file_size for member in archive.infolist()))
                    raw.seek(0)
                else:
                    inner = zipfile.Path(archive, _member(archive))
                    file = stack.enter_context(inner.open("rb"))
            elif head.startswith(b"\xd0\xcf\x11\xe0"):
                raise MootmapError("an old or password-protected Office file; save it as .xlsx")
            for magic, decompressor in _DECOMPRESSORS.items():
                if head.startswith(magic):
                    file = stack.enter_context(decompressor(raw))
            name = PurePath(inner.name)
            name = PurePath(name.stem) if name.suffix.lower() in _PACKED_SUFFIXES else name
            beside = partial(_beside, inner)
            yield Source(
                file, name.stem, name.suffix.lower(), beside, lambda: raw.tell() / size, is_workbook
            )
    except _DAMAGE as error:
        raise MootmapError("the compressed file is damaged or cut short") from error


def _member(archive: zipfile.ZipFile) -> str:
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise MootmapError("a document that Mootmap does not read; save it as .xlsx, CSV or text")
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise MootmapError("the archive has a password; unpack it first")
    names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
    return names[0] if len(names) == 1 else _main_file(names, "archive")


def _main_file(names: list[str], container: str) -> str:
    """That of a ConvoKit corpus or a Polis export."""
    for name in sorted(names, key=len):
        if PurePath(name).name in (*convokit.UTTERANCES, "comments.csv"):
            return name
    raise MootmapError(f"the {container} holds no ConvoKit or Polis export; open one of its files")


def _beside(path: Path | zipfile.Path, name: str) -> bytes:
    other = (
        path.with_name(name)
        if isinstance(path, Path)
        else zipfile.Path(path.root, posixpath.join(posixpath.dirname(path.at), name))
    )
    if not other.is_file():
        return b""
    with other.open("rb") as file:
        return whole(file)


def whole(file: IO[bytes]) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    check_size(len(data))
    return data


def check_size(size: int, remedy: str = "split it") -> None:
    if size > MAX_FILE_BYTES:
        raise MootmapError(f"larger than the limit of {MAX_FILE_BYTES // 10**6} MB; {remedy}")


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    encoding = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    )
    if not encoding:
        raise EncodingError(
            "not a text file in a known encoding; save it as UTF-8, or name its own"
        )
    try:
        return data.decode(encoding), encoding
    except (UnicodeError, LookupError) as error:
        raise EncodingError(f"cannot be read as {encoding} text; save it as UTF-8") from error
