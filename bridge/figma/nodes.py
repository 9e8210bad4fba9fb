"""Figma nodes as JSON. The REST API and the plugin's snapshot use the same names; fields not listed are ignored."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator
from pydantic.alias_generators import to_camel

from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]
Length = Annotated[float, Field(ge=0, le=1e9)]
Named = str | int | None
"""An enum's name. Some exporters write its position instead."""


class FigmaModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, allow_inf_nan=False)


class Rectangle(FigmaModel):
    x: Pixels
    y: Pixels
    width: Length
    height: Length


class Color(FigmaModel):
    r: float
    g: float
    b: float
    a: float = 1


class Stop(FigmaModel):
    color: Color


class Paint(FigmaModel):
    type: Named = None
    visible: bool = True
    opacity: float = 1
    color: Color | None = None
    gradient_stops: list[Stop] | None = None


class TypeStyle(FigmaModel):
    font_size: Length = 16
    font_weight: float = 400
    line_height_px: Length = 0
    text_align_horizontal: Named = None
    text_auto_resize: Named = None


class Constraints(FigmaModel):
    horizontal: Named = None
    vertical: Named = None


class RulerGuide(FigmaModel):
    axis: Literal["X", "Y"]
    offset: Pixels


class LayoutGrid(FigmaModel):
    pattern: Named = None
    alignment: Named = None
    count: float | None = None  # null, or less than 1, for Auto
    gutter_size: Pixels = 0
    section_size: Pixels = 0
    offset: Pixels = 0


class FigmaNode(FigmaModel):
    id: str
    type: str
    name: str = ""
    visible: bool = True
    locked: bool = False
    is_mask: bool = False
    clips_content: bool = False
    absolute_bounding_box: Rectangle | None = None
    rotation: float = 0
    relative_transform: tuple[tuple[float, float, float], tuple[float, float, float]] | None = None
    opacity: float = 1
    fills: list[Paint] | None = None
    strokes: list[Paint] | None = None
    background_color: Color | None = None
    corner_radius: float | None = None
    characters: str = ""
    style: TypeStyle | None = None
    has_missing_font: bool = False
    constraints: Constraints | None = None
    layout_mode: Named = None
    layout_wrap: Named = None
    item_spacing: Pixels = 0
    counter_axis_spacing: Pixels | None = None
    padding_left: Pixels = 0
    padding_top: Pixels = 0
    padding_right: Pixels = 0
    padding_bottom: Pixels = 0
    primary_axis_align_items: Named = None
    counter_axis_align_items: Named = None
    counter_axis_align_content: Named = None
    primary_axis_sizing_mode: Named = None
    counter_axis_sizing_mode: Named = None
    layout_sizing_horizontal: Named = None
    layout_sizing_vertical: Named = None
    layout_positioning: Named = None
    layout_align: Named = None
    layout_grow: float = 0
    min_width: float | None = None
    max_width: float | None = None
    layout_grids: list[LayoutGrid] | None = None
    guides: list[RulerGuide] | None = None
    bound_variables: dict[str, Any] | None = None
    children: list["FigmaNode"] | None = None

    @field_validator("layout_grids", mode="before")
    @classmethod
    def _no_grids(cls, grids: Any) -> Any:
        return grids or None  # Some exporters write 0 for a group's.


class SharedText(FigmaModel):
    id: str
    name: str = ""
    font_family: str
    font_style: str
    font_size: Annotated[float, Field(ge=1, le=1e4)]
    line_height_px: Length = 0
    letter_spacing: Pixels = 0
    upper_case: bool = False


class SharedColour(FigmaModel):
    id: str
    name: str = ""
    color: Color
    scopes: list[str] | None = None  # a variable has them, and a style does not


class DesignSystem(FigmaModel):
    text_styles: list[SharedText] = Field(default=[], max_length=limits.KIT)
    colours: list[SharedColour] = Field(default=[], max_length=limits.KIT)
    components: list[FigmaNode] = Field(default=[], max_length=limits.KIT)

    @field_validator("components", mode="before")
    @classmethod
    def _small_enough(cls, components: Any) -> Any:
        _check_size({"children": components}, "The components have")
        return components


class Snapshot(FigmaModel):
    """One frame, as the plugin sends and saves it."""

    snapshot_version: Literal[1] = 1
    frame: FigmaNode
    page_guides: list[RulerGuide] | None = None
    pins: list[str] | None = None
    units: list[list[str]] | None = None  # that the designer has joined, or split to one layer each
    kit: DesignSystem | None = None

    @field_validator("frame", mode="before")
    @classmethod
    def _within_limits(cls, frame: Any) -> Any:
        _check_size(frame, "The frame has")
        return frame


def _check_size(root: Any, subject: str) -> None:
    level, count = [root], 0
    for _ in range(limits.DEPTH + 1):
        count += len(level)
        if count > limits.NODES:
            raise Refusal("too_large", f"{subject} over {limits.NODES:,} layers. Select a part of it.")
        level = [child for node in level for child in children_of(node)]
    if level:
        raise Refusal("too_large", f"Layers are nested over {limits.DEPTH} deep. Ungroup some, or select a part.")


def children_of(node: Any) -> list[Any]:
    """The children of a node that has not been validated."""
    children = node.get("children") if isinstance(node, dict) else None
    return children if isinstance(children, list) else []
