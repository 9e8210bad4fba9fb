"""Every message between a client and the daemon. The plugin's TypeScript types are generated from these."""

import binascii
import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgpack
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    RootModel,
    WithJsonSchema,
    field_validator,
    model_serializer,
)

from layoutsmith.bridge import typed
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

PROTOCOL = 1
JobId = Annotated[str, Field(max_length=200)] | Annotated[int, Field(strict=True, ge=0, lt=2**53)]
Side = Annotated[float, Field(ge=1, le=limits.SIDE_PIXELS)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
TextAlign = Literal["left", "center", "right"]
Sizing = Literal["fixed", "hug", "fill"]


def _from_base64(value: Any) -> Any:
    """JSON carries a file as base64. What is not base64 is a broken picture, which fails no request."""
    try:
        return binascii.a2b_base64(value) if isinstance(value, str) else value
    except ValueError:
        return b""


Picture = Annotated[bytes, BeforeValidator(_from_base64), WithJsonSchema({"type": "string"})]


class Asked(BaseModel):
    """What a client sends. A misspelt field is an error, since ignoring it would give a wrong result."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Guide(Asked):
    axis: Literal["x", "y"]
    offset: float


class Placement(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    x: float
    y: float
    width: float
    height: float


class Style(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    color: Colour | None = None
    fill: Colour | None = None
    stroke: Colour | None = None
    font_size: float | None = None
    font_weight: float | None = None
    align: TextAlign | None = None
    radius: float | None = None


class Padding(BaseModel):
    left: float
    top: float
    right: float
    bottom: float


class Alignment(BaseModel):
    primary: Literal["start", "center", "end", "between"]
    counter: Literal["start", "center", "end"]


class AutoLayout(BaseModel):
    direction: Literal["horizontal", "vertical"]
    gap: float
    line_gap: float | None = None  # between the lines of one that wraps
    padding: Padding
    alignment: Alignment


class Node(Placement):
    id: str | None
    kind: str
    name: str
    style: Style
    text: str | None = None
    role: str | None = None  # what a new element is for
    parent: int | None = None
    auto_layout: AutoLayout | None = None

    @model_serializer(mode="wrap")
    def _with_id(self, dump: Callable[["Node"], dict[str, Any]]) -> dict[str, Any]:
        """A new element says so with an id of null."""
        return {"id": self.id, **dump(self)}


class Options(Asked):
    frame: str | None = None
    size: tuple[Side, Side] | None = None
    mode: Literal["auto", "arrange", "generate"] = "auto"
    pins: list[str] = Field(default=[], max_length=limits.NODES)
    guides: list[Guide] = Field(default=[], max_length=limits.GUIDES)
    use_guides: bool = True  # the document's own guides and columns
    use_pins: bool = True  # the snapshot's own
    use_kit: bool = True  # the snapshot's text styles, colours and components
    loose: list[Literal["prompt", "counts", "guides"]] = Field(default=[], max_length=3)  # wishes, and not promises
    prompt: str | None = Field(default=None, max_length=limits.PROMPT_CHARACTERS)
    counts: dict[str, int] = {}
    n: int = Field(default=4, ge=1, le=limits.SUGGESTIONS)
    seed: int = Field(default=0, ge=0, lt=2**63)
    raw: bool = False
    start_from: list[Node] | None = Field(default=None, max_length=limits.LOOSE_LAYERS)  # a suggestion's nodes
    keep: list[int] = Field(default=[], max_length=limits.LOOSE_LAYERS)  # indices into start_from
    region: Placement | None = None  # the only part of the frame to fill
    sizes: list[tuple[Side, Side]] = Field(default=[], max_length=limits.SIZES)  # `n` suggestions for each
    like: dict[str, Any] | None = None  # a snapshot or REST JSON whose layout to follow
    like_frame: str | None = None
    like_picture: Picture | None = None
    boldness: float | None = Field(default=None, ge=0, le=1)  # of variations
    model: Literal["vector", "dual"] = "vector"
    style: str | None = Field(default=None, max_length=200)  # one that `tune` made
    pictures: dict[str, Picture] = Field(default={}, max_length=limits.NODES)  # by layer id or name
    appearance: bool = False  # the vector model sees the pictures; the dual one always does
    legibility: bool = True  # ranking sees the pictures behind the text

    @field_validator("size", mode="before", json_schema_input_type=tuple[Side, Side] | str | None)
    @classmethod
    def _typed_size(cls, value: Any) -> Any:
        return typed.size(value) if isinstance(value, str) else value

    @field_validator("sizes", mode="before", json_schema_input_type=list[tuple[Side, Side] | str] | str)
    @classmethod
    def _typed_sizes(cls, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [typed.size(one) if isinstance(one, str) else one for one in value]
        return typed.sizes(value) if isinstance(value, str) else value

    @field_validator("guides", mode="before", json_schema_input_type=list[Guide] | str)
    @classmethod
    def _typed_guides(cls, value: Any) -> Any:
        return typed.guides(value) if isinstance(value, str) else value

    @field_validator("counts", mode="before", json_schema_input_type=dict[str, int] | str)
    @classmethod
    def _typed_counts(cls, value: Any) -> Any:
        return typed.counts(value) if isinstance(value, str) else value

    @property
    def generative(self) -> str:
        """The name of an option that only Generate takes, if one is set."""
        moved = self.start_from and all(node.id is not None for node in self.start_from)
        given = {"prompt": (self.prompt or "").strip(), "start_from": self.start_from is not None and not moved}
        return next(
            (n for n in ("prompt", "counts", "start_from", "keep", "region") if given.get(n, getattr(self, n))), ""
        )

    @property
    def sees(self) -> bool:
        return self.appearance or self.model == "dual"

    @property
    def arranging(self) -> str:
        """The name of an option that only Arrange takes, if one is set."""
        given = {"sizes": self.sizes, "like": self.like, "like_picture": self.like_picture is not None}
        return next((name for name, on in (given | {"boldness": self.boldness is not None}).items() if on), "")


class Hello(Asked):
    type: Literal["hello"] = "hello"
    token: str
    protocol: int = PROTOCOL


class Suggest(Options):
    type: Literal["suggest"] = "suggest"
    id: JobId
    snapshot: dict[str, Any] | None = None  # a plugin snapshot, or Figma REST JSON


class Survey(Suggest):
    """Asks what a `suggest` with the same fields could use, and what it would move."""

    type: Literal["survey"] = "survey"  # type: ignore[assignment]


class Export(BaseModel):
    id: str
    scale: float
    fill_only: bool  # its image fill, without its children


class UnitInfo(BaseModel):
    """Layers that move together."""

    ids: list[str]
    name: str
    kind: str
    stays: bool


class Needs(BaseModel):
    layers: list[Export] = []
    kit: bool = False  # it could use the file's design system
    units: list[UnitInfo] = []


class Wanted(Needs):
    type: Literal["wanted"] = "wanted"
    id: JobId


class Cancel(Asked):
    type: Literal["cancel"] = "cancel"
    id: JobId


class Edit(BaseModel):
    """What an editor does to one layer. Only what changes is set."""

    id: str
    move: tuple[float, float] | None = None  # of its bounds' top left corner, within its parent
    size: tuple[float, float] | None = None
    scale: float | None = None
    align: TextAlign | None = None
    auto_layout: AutoLayout | None = None
    order: list[str] | None = None
    loosen: bool | None = None  # first detach it and end its auto layout; then resize it without its children


class NewLayer(Placement):
    """A layer that an editor makes: a text if it has `text`, a vector if it has `outline`, else a frame."""

    name: str
    parent: int | None = None  # an index into the same list
    style: Style
    text: str | None = None
    line_height: float | None = None
    outline: str | None = None  # an SVG path on a square of 24, to be stroked
    auto_layout: AutoLayout | None = None  # puts its children where their boxes say
    sizing: tuple[Sizing, Sizing] | None = None
    component: str | None = None  # it is an instance of this one; the next four also name parts of the kit
    labels: list[str] | None = None  # for that instance's last visible texts
    text_style: str | None = None
    fill_from: str | None = None
    stroke_from: str | None = None
    id: str | None = None  # in a stack: it is this layer of the document, to be moved here


class Stack(BaseModel):
    """Auto layout frames that can be put around arranged layers, once the edits are made."""

    at: str  # the layer whose place the outermost takes
    layers: list[NewLayer]


class Piece(Placement):
    """One part of a thumbnail: the layer's own picture if `whole`, else just its fill or text."""

    id: str
    whole: bool
    covers: bool | None = None  # it has an image fill, which is cropped and not stretched
    style: Style
    text: str | None = None
    line_height: float | None = None
    outline: str | None = None


class Thumbnail(BaseModel):
    width: float
    height: float
    pieces: list[Piece]


class Suggestion(BaseModel):
    width: float
    height: float
    unmet: list[str]
    nodes: list[Node]
    auto_layout: AutoLayout | None = None
    edits: list[Edit]
    format: str | None = None  # of a resize, whose edits are for a copy of the frame
    layers: list[NewLayer] | None = None  # this and the next three come from Generate only
    copy_without: list[str] | None = None  # it belongs in a copy of the frame that lacks these layers
    counts: dict[str, int] | None = None
    guides: list[Guide] | None = None
    thumbnail: Thumbnail | None = None  # this and the next on the socket only
    stacks: list[Stack] | None = None


class FrameInfo(BaseModel):
    id: str
    name: str
    width: float
    height: float


class Reply(BaseModel):
    mode: Literal["arrange", "generate"]
    frame: FrameInfo
    suggestions: list[Suggestion]
    notes: list[str] | None = None  # what the whole request had to do without


class Problem(BaseModel):
    code: str
    message: str


class Ready(BaseModel):
    type: Literal["ready"] = "ready"
    protocol: int = PROTOCOL
    version: str
    device: str
    models: list[str]
    styles: list[str] = []


class Progress(BaseModel):
    step: int
    steps: int
    drafts: list[Thumbnail]
    note: str | None = None  # what is holding the job up, before step 1


class Preview(Progress):
    type: Literal["preview"] = "preview"
    id: JobId


class Result(Reply):
    type: Literal["result"] = "result"
    id: JobId


class Cancelled(BaseModel):
    type: Literal["cancelled"] = "cancelled"
    id: JobId


class Failure(BaseModel):
    type: Literal["error"] = "error"
    id: JobId | None = None
    error: Problem

    @classmethod
    def of(cls, refusal: Refusal, job: str | int | None = None) -> "Failure":
        return cls(id=job, error=Problem(code=refusal.code, message=refusal.message))


class ClientMessage(RootModel[Annotated[Hello | Suggest | Survey | Cancel, Field(discriminator="type")]]):
    pass


class ServerMessage(
    RootModel[Annotated[Ready | Wanted | Preview | Result | Cancelled | Failure, Field(discriminator="type")]]
):
    pass


def plain(message: BaseModel) -> dict[str, Any]:
    """A message as plain data. Fields with nothing to say are left out."""
    return message.model_dump(exclude_none=True)


def encode(message: BaseModel, binary: bool) -> str | bytes:
    return msgpack.packb(plain(message), unicode_errors="replace") if binary else json.dumps(plain(message))


def decode(data: str | bytes) -> Any:
    """Text is JSON and binary is msgpack."""
    try:
        return json.loads(data) if isinstance(data, str) else msgpack.unpackb(data)
    except (ValueError, RecursionError, msgpack.UnpackException) as error:
        raise Refusal("bad_json", f"Not valid {'JSON' if isinstance(data, str) else 'msgpack'}: {error}.") from error
