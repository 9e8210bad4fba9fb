"""Every message between a client and the daemon. The plugin's TypeScript types are generated from these."""

import json
from typing import Annotated, Any, Literal

import msgpack
from pydantic import BaseModel, ConfigDict, Field, RootModel

from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

PROTOCOL = 1
JobId = Annotated[str, Field(max_length=200)] | Annotated[int, Field(strict=True, ge=0, lt=2**53)]
Side = Annotated[float, Field(ge=1, le=limits.SIDE_PIXELS)]
TextAlign = Literal["left", "center", "right"]


class Asked(BaseModel):
    """What a client sends. A misspelt field is an error, since ignoring it would give a wrong result."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Guide(Asked):
    axis: Literal["x", "y"]
    offset: float


class Options(Asked):
    frame: str | None = None
    size: tuple[Side, Side] | None = None
    mode: Literal["auto", "arrange", "generate"] = "auto"
    pins: list[str] = Field(default=[], max_length=limits.NODES)
    guides: list[Guide] = Field(default=[], max_length=limits.GUIDES)
    use_guides: bool = True  # the document's own guides and columns
    prompt: str | None = Field(default=None, max_length=limits.PROMPT_CHARACTERS)
    counts: dict[str, int] = {}
    n: int = Field(default=4, ge=1, le=limits.SUGGESTIONS)
    seed: int = Field(default=0, ge=0, lt=2**63)
    raw: bool = False


class Hello(Asked):
    type: Literal["hello"] = "hello"
    token: str
    protocol: int = PROTOCOL


class Suggest(Options):
    type: Literal["suggest"] = "suggest"
    id: JobId
    snapshot: dict[str, Any] | None = None  # a plugin snapshot, or Figma REST JSON


class Cancel(Asked):
    type: Literal["cancel"] = "cancel"
    id: JobId


class Placement(BaseModel):
    x: float
    y: float
    width: float
    height: float


class Style(BaseModel):
    color: str | None = None
    fill: str | None = None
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
    parent: int | None = None
    auto_layout: AutoLayout | None = None


class Edit(BaseModel):
    """What an editor does to one layer. Only what changes is set."""

    id: str
    move: tuple[float, float] | None = None  # of its bounds' top left corner, within its parent
    size: tuple[float, float] | None = None
    scale: float | None = None
    align: TextAlign | None = None
    auto_layout: AutoLayout | None = None
    order: list[str] | None = None


class Piece(Placement):
    """One part of a thumbnail: the layer's own picture if `whole`, else just its fill or text."""

    id: str
    whole: bool
    style: Style
    text: str | None = None
    line_height: float | None = None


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
    thumbnail: Thumbnail | None = None  # on the socket only


class FrameInfo(BaseModel):
    id: str
    name: str
    width: float
    height: float


class Reply(BaseModel):
    mode: Literal["arrange", "generate"]
    frame: FrameInfo
    suggestions: list[Suggestion]


class Problem(BaseModel):
    code: str
    message: str


class Ready(BaseModel):
    type: Literal["ready"] = "ready"
    protocol: int = PROTOCOL
    version: str
    device: str
    models: list[str]


class Preview(BaseModel):
    type: Literal["preview"] = "preview"
    id: JobId
    step: int
    steps: int
    drafts: list[Thumbnail]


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


class ClientMessage(RootModel[Annotated[Hello | Suggest | Cancel, Field(discriminator="type")]]):
    pass


class ServerMessage(RootModel[Annotated[Ready | Preview | Result | Cancelled | Failure, Field(discriminator="type")]]):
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
