"""The evaluation's report: Markdown and pictures in one folder. Each part rewrites its own section."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from layoutsmith.core import render

Scores = dict[str, list[float]]


class Section:
    def __init__(self, folder: Path, name: str, title: str) -> None:
        (folder / "sections").mkdir(parents=True, exist_ok=True)
        self.folder, self.name, self.paragraphs = folder, name, list[str]()
        self.say(f"## {title}")

    def say(self, paragraph: str) -> None:
        print(paragraph, end="\n\n", flush=True)
        self.paragraphs.append(paragraph)
        (self.folder / f"sections/{self.name}.md").write_text("\n\n".join(self.paragraphs), encoding="utf-8")
        sections = (path.read_text(encoding="utf-8") for path in sorted(self.folder.glob("sections/*.md")))
        (self.folder / "report.md").write_text("\n\n".join(["# Evaluation", *sections]) + "\n", encoding="utf-8")

    def table(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        cells = [[name, *(row.get(column, "") for column in columns)] for name, row in rows.items()]
        self.say(
            "\n".join(f"| {' | '.join(line)} |" for line in [["", *columns], ["---"] * (1 + len(columns)), *cells])
        )

    def means(self, scores: Scores) -> None:
        self.table(
            {name: {"Mean": f"{np.mean(all_):.4f}", "n": str(len(all_))} for name, all_ in sorted(scores.items())}
        )

    def picture(self, name: str, svg: str) -> None:
        render.save(svg, self.folder / (file := f"{self.name}-{name}.svg"))
        self.say(f"![{name}]({file})")
