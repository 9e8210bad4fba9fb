"""Groups of sibling layers, and ways to join them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import overlaps


@dataclass(frozen=True)
class Group:
    layers: tuple[Layer, ...]  # bottom to top
    depths: tuple[int, ...]  # their places in the stack
    box: Box  # what can be seen of them

    @cached_property
    def font(self) -> float:
        return max((text.text.size for layer in self.layers for text in layer.texts if text.text), default=0)

    @property
    def only_text(self) -> bool:
        return all(layer.role == Role.TEXT for layer in self.layers)

    def adjoins(self, other: "Group") -> bool:
        """Whether they are neighbours in the stack, as layers made one after the other are."""
        return any(abs(a - b) == 1 for a in self.depths for b in other.depths)


def singles(layers: Sequence[Layer]) -> list[Group]:
    """A group for each layer, except that a mask takes all that it masks."""
    groups: list[Group] = []
    for depth, layer in enumerate(layers):
        if layer.mask:
            return [*groups, Group(tuple(layers[depth:]), tuple(range(depth, len(layers))), layer.box)]
        groups.append(Group((layer,), (depth,), layer.box))
    return groups


def merge(groups: Sequence[Group]) -> Group:
    depths, layers = zip(*sorted(pair for one in groups for pair in zip(one.depths, one.layers)))
    return groups[0] if len(groups) == 1 else Group(layers, depths, Box.around(one.box for one in groups))


def components(groups: list[Group], links: Sequence[Sequence[int]]) -> list[Group]:
    leader = list(range(len(groups)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    for first, second in links:
        leader[find(second)] = find(first)
    members = defaultdict(list)
    for index, one in enumerate(groups):
        members[find(index)].append(one)
    return [merge(parts) for parts in members.values()]


def linked(groups: list[Group], reach: float, belongs: Callable[[Group, Group], bool]) -> list[Group]:
    return components(groups, [(i, j) for i, j in near_pairs(groups, reach) if belongs(groups[i], groups[j])])


def near_pairs(groups: Sequence[Group], reach: float) -> list[list[int]]:
    near = overlaps(np.array([one.box for one in groups]).reshape(-1, 4)).min(-1) >= -reach
    return np.argwhere(np.triu(near, 1)).tolist()
