"""Fetching a source: with progress, retries and resumption, and checked before it gets its name."""

import hashlib
import shutil
import sys
import time
from pathlib import Path

import requests
import urllib3
from tqdm import tqdm

from pancanet.data.sources import Source, mirror_path
from pancanet.errors import InputError

_CHUNK = 1 << 16
_TIMEOUT_SECONDS = 60
_PASSING_STATUSES = (408, 416, 429)


class _Refused(Exception):
    """Asking this URL again will not help."""


def download(
    source: Source, destination: Path, mirror: Path | None = None, attempts: int = 5, pause: float = 2.0
) -> dict[str, object]:
    """Put the file at `destination` and return its URL, size and hash. With `mirror`, never use the network."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    # Not a declared output of the workflow, so it outlives a failed job and the next run resumes it.
    partial = destination.with_name(f"{destination.name}.partial")
    failures = []
    for url in source.urls:
        try:
            if mirror:
                _copy(mirror_path(mirror, url), partial)
            else:
                _fetch_with_retries(url, partial, attempts, pause)
            sha256 = _verify(partial, source)
        except _Refused as refusal:
            failures.append(f"{mirror_path(mirror, url) if mirror else url}: {refusal}")
            continue
        partial.replace(destination)
        _version_file(partial).unlink(missing_ok=True)
        return {
            "url": url,
            "bytes": destination.stat().st_size,
            "sha256": sha256,
            "from_mirror": bool(mirror),
        }
    raise InputError(
        f"Cannot download {destination.name}. {'; '.join(failures)}. Run again later, "
        "or get the file yourself and name its path in the study file."
    )


def _copy(original: Path, partial: Path) -> None:
    if not original.is_file():
        raise _Refused("not in the mirror")
    shutil.copyfile(original, partial)


def _fetch_with_retries(url: str, partial: Path, attempts: int, pause: float) -> None:
    failed = 0
    furthest = _size(partial)
    while True:
        try:
            return _fetch(url, partial)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            # A large file over a poor line may break often and still arrive.
            failed = 1 if _size(partial) > furthest else failed + 1
            furthest = max(furthest, _size(partial))
            if failed >= attempts:
                raise _Refused(f"{attempts} attempts failed, the last with {type(error).__name__}") from error
            time.sleep(pause * 2 ** (failed - 1))


def _fetch(url: str, partial: Path) -> None:
    version = _version_file(partial)
    headers = {"Accept-Encoding": "identity"}
    if _size(partial) and version.is_file():
        # If-Range makes the server start over if the file has changed since the first part came.
        headers |= {"Range": f"bytes={_size(partial)}-", "If-Range": version.read_text()}
    with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        status = response.status_code
        if status == 416:
            partial.unlink(missing_ok=True)
        if 400 <= status < 500 and status not in _PASSING_STATUSES:
            raise _Refused(f"the server answered {status} {response.reason}")
        response.raise_for_status()
        have = _size(partial) if status == 206 else 0
        # Some servers compress unasked, and some label a .gz file as compressed in transit.
        decode = "Content-Encoding" in response.headers and not partial.name.endswith(".gz.partial")
        validator = response.headers.get("ETag") or response.headers.get("Last-Modified")
        version.unlink(missing_ok=True)
        length = response.headers.get("Content-Length")
        total = have + int(length) if length and not decode else None
        progress = tqdm(
            desc=partial.stem[-40:], total=total, initial=have, unit="B", unit_scale=True, file=sys.__stderr__
        )
        with progress, partial.open("ab" if have else "wb") as file:
            if validator and not decode:
                version.write_text(validator)
            for chunk in response.raw.stream(_CHUNK, decode_content=decode):
                progress.update(file.write(chunk))


def _verify(partial: Path, source: Source) -> str:
    """The file's SHA-256. A wrong file is deleted, so that it is never resumed."""
    sha256 = hashlib.sha256()
    git_blob = hashlib.sha1(b"blob %d\0" % _size(partial))
    with partial.open("rb") as file:
        start = chunk = file.read(_CHUNK)
        while chunk:
            sha256.update(chunk)
            git_blob.update(chunk)
            chunk = file.read(_CHUNK)
    if not start.strip():
        problem = "the file is empty"
    elif (
        start.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype", b"<html", b"<head", b"<?xml"))
    ):
        problem = "a web page came instead of the data"
    elif source.sha256 not in (None, sha256.hexdigest()) or source.git_blob not in (
        None,
        git_blob.hexdigest(),
    ):
        problem = "its checksum is not the pinned one"
    else:
        return sha256.hexdigest()
    partial.unlink()
    raise _Refused(problem)


def _version_file(partial: Path) -> Path:
    return partial.with_suffix(".version")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
