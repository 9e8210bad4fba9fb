"""The pages to render: a folder of HTML, or pinned npm templates."""

import csv
import re
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from layoutsmith.core.errors import Refusal

MORE_TEMPLATES = Path(__file__).with_name("templates.tsv")


@dataclass(frozen=True)
class Source:
    name: str
    family: str
    root: Path  # the only folder that its pages may read
    page: str


class Packages:
    """npm packages, unpacked into a folder on first use. Their install scripts never run."""

    def __init__(self, folder: Path, cdn_map: Path | None = None) -> None:
        self.folder = folder
        self.stand_ins = [tuple(row.values()) for row in _table(cdn_map)] if cdn_map and cdn_map.exists() else []

    def get(self, package: str) -> Path:
        target = self.folder / package.replace("/", "+")
        if not target.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                command = ["npm", "pack", "--ignore-scripts", "--silent", "--", package]
                if subprocess.run(command, cwd=scratch, capture_output=True).returncode:
                    raise Refusal("bad_data", f"npm could not fetch {package}.")
                with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                    archive.extractall(Path(scratch, "out"), filter="data")
                next(Path(scratch, "out").iterdir()).rename(target)
        return target

    def fetch_stand_ins(self) -> None:
        for _, target in self.stand_ins:
            if match := _PACKAGE_FILE.fullmatch(target):
                self.get(match[1])

    def stand_in(self, url: str) -> Path | None:
        """The package file that holds what a CDN link points at."""
        for pattern, target in self.stand_ins:
            found = re.search(pattern.removesuffix(" (query kept)"), url if "query" in pattern else url.split("?")[0])
            if found and (match := _PACKAGE_FILE.fullmatch(found.expand(target))):
                return within(self.get(match[1]), match[2])
        return None


_PACKAGE_FILE = re.compile(r"(@?[^@\s]+@[^/]+)/(.*)")


def within(root: Path, path: str) -> Path | None:
    file = (root / path.lstrip("/")).resolve()
    return file if file.is_relative_to(root.resolve()) and file.is_file() else None


def of_folder(folder: Path) -> list[Source]:
    """Each top-level subfolder is a family, so that one site's pages stay in one split."""
    pages = [path.relative_to(folder) for path in sorted(folder.rglob("*.html"))]
    if not pages:
        raise Refusal("bad_data", f"{folder} holds neither .html files nor an npm_sources.tsv.")
    name = folder.resolve().name
    return [Source(name, page.parts[0] if page.parent.name else name, folder, page.as_posix()) for page in pages]


def of_templates(table: Path, packages: Packages) -> list[Source]:
    packages.fetch_stand_ins()
    sources = []
    for row in [*_table(table), *_table(MORE_TEMPLATES)]:
        name = f"{row['npm_package']}@{row['version']}"
        root = packages.get(name) / row["docroot"]
        pages = {path.relative_to(root).as_posix() for glob in row["glob"].split() for path in root.glob(glob)}
        pages = {page for page in pages if not (row["exclude_regex"] and re.search(row["exclude_regex"], page))}
        sources += [Source(name.replace("/", "+"), row["family"], root, page) for page in sorted(pages)]
    return sources


def _table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(), delimiter="\t"))
