"""Counts of new elements, by the names that people type."""

import re
from collections.abc import Iterable

from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Kind

OTHER_NAMES = {
    Kind.TEXT: "label paragraph heading",
    Kind.IMAGE: "picture photo img",
    Kind.BUTTON: "btn textbutton cta",
    Kind.INPUT: "field textfield inputfield textinput textbox",
    Kind.RADIO: "radiobutton",
    Kind.SWITCH: "toggle",
    Kind.TOOLBAR: "header topbar appbar",
    Kind.NAV_BAR: "tabbar bottombar footer navigationbar",
    Kind.LIST_ITEM: "row listrow",
    Kind.DIVIDER: "separator",
}
KINDS = {kind.name.lower().replace("_", ""): kind for kind in Kind}
KINDS |= {name: kind for kind, names in OTHER_NAMES.items() for name in names.split()}


def kind_named(name: str) -> Kind | None:
    word = re.sub(r"[\s_-]+", "", name.casefold())
    return next((KINDS[one] for one in (word, word.removesuffix("s"), word.removesuffix("es")) if one in KINDS), None)


def counts_of(typed: Iterable[tuple[str, int]]) -> dict[Kind, int]:
    counts: dict[Kind, int] = {}
    for name, count in typed:
        if (kind := kind_named(name)) is None:
            valid = ", ".join(one.name.lower() for one in Kind)
            raise Refusal("unknown_kind", f"“{name[:40]}” is not a kind of element. Use one of: {valid}.")
        if count < 0:
            raise Refusal("bad_request", f"The count of {kind.name.lower()} is below zero.")
        if counts.setdefault(kind, count) != count:
            raise Refusal(
                "bad_request", f"{kind.name.lower()} is counted twice, as {counts[kind]} and as {count}. Keep one."
            )
    return counts
