"""Units that the designer has split or joined, which overrule what reading finds."""

from collections.abc import Mapping, Sequence

from layoutsmith.core.frame import Layer
from layoutsmith.core.read.groups import Group, merge, singles


def granted(groups: list[Group], layers: Sequence[Layer], wishes: Mapping[str, int]) -> list[Group]:
    """`wishes` gives some layers a unit's number. A mask and what it masks cannot be parted."""
    wished: dict[int, list[Group]] = {}
    alone = singles(layers)
    for one in alone:
        if (number := next((wishes[layer.id] for layer in one.layers if layer.id in wishes), None)) is not None:
            wished.setdefault(number, []).append(one)
    if not wished:
        return groups
    taken = {one.layers[0] for members in wished.values() for one in members}
    rest = ([one for one in alone if one.layers[0] in group.layers and one.layers[0] not in taken] for group in groups)
    return sorted((merge(members) for members in (*rest, *wished.values()) if members), key=lambda one: one.depths)
