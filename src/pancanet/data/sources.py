"""Where a file comes from and where it lands. Light enough for the Snakefile to import."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit


@dataclass(frozen=True)
class Source:
    """One file, at one or more URLs to be tried in order, with the checksum that it is pinned to, if any."""

    urls: tuple[str, ...]
    sha256: str | None = None
    git_blob: str | None = None

    @property
    def landing(self) -> str:
        """Its path below the downloads folder. The name keeps its ending, which tells the compression."""
        return f"{short_hash(self.urls[0])}/{_file_name(self.urls[0])[-120:]}"

    def in_mirror(self, mirror: Path) -> Path | None:
        return next((path for url in self.urls if (path := mirror_path(mirror, url)).is_file()), None)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def mirror_path(mirror: Path, url: str) -> Path:
    parts = urlsplit(url)
    folders = [unquote(folder) for folder in PurePosixPath(parts.path).parent.parts[1:]]
    return mirror.joinpath(parts.netloc, *folders, _file_name(url))


def _file_name(url: str) -> str:
    parts = urlsplit(url)
    name = parts.path.rpartition("/")[2] + (f"?{parts.query}" if parts.query else "")
    return re.sub(r"[^A-Za-z0-9._-]", "_", name) or "index"
