// Generated from the pydantic models by build.mjs.

export type ClientMessage =
  | (Hello & {
      id?: never;
    })
  | (Suggest & {
      token?: never;
    })
  | (Survey & {
      token?: never;
    })
  | (Cancel & {
      token?: never;
    });
export type ServerMessage = Ready | Wanted | Preview | Result | Cancelled | Failure;

export interface Protocol {
  client: ClientMessage;
  server: ServerMessage;
  snapshot: Snapshot;
}
export interface Hello {
  /**
   * @default "hello"
   */
  type?: "hello";
  token: string;
  /**
   * @default 1
   */
  protocol?: number;
}
export interface Suggest {
  /**
   * @default null
   */
  frame?: string | null;
  /**
   * @default null
   */
  size?: [number, number] | string | null;
  /**
   * @default "auto"
   */
  mode?: "auto" | "arrange" | "generate";
  /**
   * @maxItems 20000
   * @default []
   */
  pins?: string[];
  /**
   * @default []
   */
  guides?: Guide[] | string;
  /**
   * @default true
   */
  use_guides?: boolean;
  /**
   * @default true
   */
  use_pins?: boolean;
  /**
   * @default true
   */
  use_kit?: boolean;
  /**
   * @default []
   */
  loose?:
    | []
    | [SuggestLooseItem]
    | [SuggestLooseItem, SuggestLooseItem]
    | [SuggestLooseItem, SuggestLooseItem, SuggestLooseItem];
  /**
   * @default null
   */
  prompt?: string | null;
  /**
   * @default {}
   */
  counts?:
    | {
        [k: string]: number;
      }
    | string;
  /**
   * @default 4
   */
  n?: number;
  /**
   * @default 0
   */
  seed?: number;
  /**
   * @default false
   */
  raw?: boolean;
  /**
   * @default null
   */
  start_from?: Node[] | null;
  /**
   * @maxItems 2000
   * @default []
   */
  keep?: number[];
  /**
   * @default null
   */
  region?: Placement | null;
  /**
   * @default []
   */
  sizes?: ([number, number] | string)[] | string;
  /**
   * @default null
   */
  like?: {
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  like_frame?: string | null;
  /**
   * @default null
   */
  like_picture?: string | null;
  /**
   * @default null
   */
  boldness?: number | null;
  /**
   * @default "vector"
   */
  model?: "vector" | "dual";
  /**
   * @default null
   */
  style?: string | null;
  /**
   * @default {}
   */
  pictures?: {
    [k: string]: string;
  };
  /**
   * @default false
   */
  appearance?: boolean;
  /**
   * @default true
   */
  legibility?: boolean;
  /**
   * @default "suggest"
   */
  type?: "suggest";
  id: string | number;
  /**
   * @default null
   */
  snapshot?: {
    [k: string]: unknown;
  } | null;
}
export interface Guide {
  axis: "x" | "y";
  offset: number;
}
export interface Node {
  x: number;
  y: number;
  width: number;
  height: number;
  id: string | null;
  kind: string;
  name: string;
  style: Style;
  /**
   * @default null
   */
  text?: string | null;
  /**
   * @default null
   */
  role?: string | null;
  /**
   * @default null
   */
  parent?: number | null;
  /**
   * @default null
   */
  auto_layout?: AutoLayout | null;
}
export interface Style {
  /**
   * @default null
   */
  color?: string | null;
  /**
   * @default null
   */
  fill?: string | null;
  /**
   * @default null
   */
  stroke?: string | null;
  /**
   * @default null
   */
  font_size?: number | null;
  /**
   * @default null
   */
  font_weight?: number | null;
  /**
   * @default null
   */
  align?: "left" | "center" | "right" | null;
  /**
   * @default null
   */
  radius?: number | null;
}
export interface AutoLayout {
  direction: "horizontal" | "vertical";
  gap: number;
  /**
   * @default null
   */
  line_gap?: number | null;
  padding: Padding;
  alignment: Alignment;
}
export interface Padding {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
export interface Alignment {
  primary: "start" | "center" | "end" | "between";
  counter: "start" | "center" | "end";
}
export interface Placement {
  x: number;
  y: number;
  width: number;
  height: number;
}
/**
 * Asks what a `suggest` with the same fields could use, and what it would move.
 */
export interface Survey {
  /**
   * @default null
   */
  frame?: string | null;
  /**
   * @default null
   */
  size?: [number, number] | string | null;
  /**
   * @default "auto"
   */
  mode?: "auto" | "arrange" | "generate";
  /**
   * @maxItems 20000
   * @default []
   */
  pins?: string[];
  /**
   * @default []
   */
  guides?: Guide[] | string;
  /**
   * @default true
   */
  use_guides?: boolean;
  /**
   * @default true
   */
  use_pins?: boolean;
  /**
   * @default true
   */
  use_kit?: boolean;
  /**
   * @default []
   */
  loose?:
    [] | [SurveyLooseItem] | [SurveyLooseItem, SurveyLooseItem] | [SurveyLooseItem, SurveyLooseItem, SurveyLooseItem];
  /**
   * @default null
   */
  prompt?: string | null;
  /**
   * @default {}
   */
  counts?:
    | {
        [k: string]: number;
      }
    | string;
  /**
   * @default 4
   */
  n?: number;
  /**
   * @default 0
   */
  seed?: number;
  /**
   * @default false
   */
  raw?: boolean;
  /**
   * @default null
   */
  start_from?: Node[] | null;
  /**
   * @maxItems 2000
   * @default []
   */
  keep?: number[];
  /**
   * @default null
   */
  region?: Placement | null;
  /**
   * @default []
   */
  sizes?: ([number, number] | string)[] | string;
  /**
   * @default null
   */
  like?: {
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  like_frame?: string | null;
  /**
   * @default null
   */
  like_picture?: string | null;
  /**
   * @default null
   */
  boldness?: number | null;
  /**
   * @default "vector"
   */
  model?: "vector" | "dual";
  /**
   * @default null
   */
  style?: string | null;
  /**
   * @default {}
   */
  pictures?: {
    [k: string]: string;
  };
  /**
   * @default false
   */
  appearance?: boolean;
  /**
   * @default true
   */
  legibility?: boolean;
  /**
   * @default "survey"
   */
  type?: "survey";
  id: string | number;
  /**
   * @default null
   */
  snapshot?: {
    [k: string]: unknown;
  } | null;
}
export interface Cancel {
  /**
   * @default "cancel"
   */
  type?: "cancel";
  id: string | number;
}
export interface Ready {
  /**
   * @default "ready"
   */
  type?: "ready";
  /**
   * @default 1
   */
  protocol?: number;
  version: string;
  device: string;
  models: string[];
  /**
   * @default []
   */
  styles?: string[];
}
export interface Wanted {
  /**
   * @default []
   */
  layers?: Export[];
  /**
   * @default false
   */
  kit?: boolean;
  /**
   * @default []
   */
  units?: UnitInfo[];
  /**
   * @default "wanted"
   */
  type?: "wanted";
  id: string | number;
}
export interface Export {
  id: string;
  scale: number;
  fill_only: boolean;
}
/**
 * Layers that move together.
 */
export interface UnitInfo {
  ids: string[];
  name: string;
  kind: string;
  stays: boolean;
}
export interface Preview {
  step: number;
  steps: number;
  drafts: Thumbnail[];
  /**
   * @default null
   */
  note?: string | null;
  /**
   * @default "preview"
   */
  type?: "preview";
  id: string | number;
}
export interface Thumbnail {
  width: number;
  height: number;
  pieces: Piece[];
}
/**
 * One part of a thumbnail: the layer's own picture if `whole`, else just its fill or text.
 */
export interface Piece {
  x: number;
  y: number;
  width: number;
  height: number;
  id: string;
  whole: boolean;
  /**
   * @default null
   */
  covers?: boolean | null;
  style: Style;
  /**
   * @default null
   */
  text?: string | null;
  /**
   * @default null
   */
  line_height?: number | null;
  /**
   * @default null
   */
  outline?: string | null;
}
export interface Result {
  mode: "arrange" | "generate";
  frame: FrameInfo;
  suggestions: Suggestion[];
  /**
   * @default null
   */
  notes?: string[] | null;
  /**
   * @default "result"
   */
  type?: "result";
  id: string | number;
}
export interface FrameInfo {
  id: string;
  name: string;
  width: number;
  height: number;
}
export interface Suggestion {
  width: number;
  height: number;
  unmet: string[];
  nodes: Node[];
  /**
   * @default null
   */
  auto_layout?: AutoLayout | null;
  edits: Edit[];
  /**
   * @default null
   */
  format?: string | null;
  /**
   * @default null
   */
  layers?: NewLayer[] | null;
  /**
   * @default null
   */
  copy_without?: string[] | null;
  /**
   * @default null
   */
  counts?: {
    [k: string]: number;
  } | null;
  /**
   * @default null
   */
  guides?: Guide[] | null;
  /**
   * @default null
   */
  thumbnail?: Thumbnail | null;
  /**
   * @default null
   */
  stacks?: Stack[] | null;
}
/**
 * What an editor does to one layer. Only what changes is set.
 */
export interface Edit {
  id: string;
  /**
   * @default null
   */
  move?: [number, number] | null;
  /**
   * @default null
   */
  size?: [number, number] | null;
  /**
   * @default null
   */
  scale?: number | null;
  /**
   * @default null
   */
  align?: "left" | "center" | "right" | null;
  /**
   * @default null
   */
  auto_layout?: AutoLayout | null;
  /**
   * @default null
   */
  order?: string[] | null;
  /**
   * @default null
   */
  loosen?: boolean | null;
}
/**
 * A layer that an editor makes: a text if it has `text`, a vector if it has `outline`, else a frame.
 */
export interface NewLayer {
  x: number;
  y: number;
  width: number;
  height: number;
  name: string;
  /**
   * @default null
   */
  parent?: number | null;
  style: Style;
  /**
   * @default null
   */
  text?: string | null;
  /**
   * @default null
   */
  line_height?: number | null;
  /**
   * @default null
   */
  outline?: string | null;
  /**
   * @default null
   */
  auto_layout?: AutoLayout | null;
  /**
   * @default null
   */
  sizing?: ["fixed" | "hug" | "fill", "fixed" | "hug" | "fill"] | null;
  /**
   * @default null
   */
  component?: string | null;
  /**
   * @default null
   */
  labels?: string[] | null;
  /**
   * @default null
   */
  text_style?: string | null;
  /**
   * @default null
   */
  fill_from?: string | null;
  /**
   * @default null
   */
  stroke_from?: string | null;
  /**
   * @default null
   */
  id?: string | null;
}
/**
 * Auto layout frames that can be put around arranged layers, once the edits are made.
 */
export interface Stack {
  at: string;
  layers: NewLayer[];
}
export interface Cancelled {
  /**
   * @default "cancelled"
   */
  type?: "cancelled";
  id: string | number;
}
export interface Failure {
  /**
   * @default "error"
   */
  type?: "error";
  /**
   * @default null
   */
  id?: string | number | null;
  error: Problem;
}
export interface Problem {
  code: string;
  message: string;
}
/**
 * One frame, as the plugin sends and saves it.
 */
export interface Snapshot {
  /**
   * @default 1
   */
  snapshotVersion?: 1;
  frame: FigmaNode;
  /**
   * @default null
   */
  pageGuides?: RulerGuide[] | null;
  /**
   * @default null
   */
  pins?: string[] | null;
  /**
   * @default null
   */
  units?: string[][] | null;
  /**
   * @default null
   */
  kit?: DesignSystem | null;
}
export interface FigmaNode {
  id: string;
  type: string;
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default true
   */
  visible?: boolean;
  /**
   * @default false
   */
  locked?: boolean;
  /**
   * @default false
   */
  isMask?: boolean;
  /**
   * @default false
   */
  clipsContent?: boolean;
  /**
   * @default null
   */
  absoluteBoundingBox?: Rectangle | null;
  /**
   * @default 0
   */
  rotation?: number;
  /**
   * @default null
   */
  relativeTransform?: [[number, number, number], [number, number, number]] | null;
  /**
   * @default 1
   */
  opacity?: number;
  /**
   * @default null
   */
  fills?: Paint[] | null;
  /**
   * @default null
   */
  strokes?: Paint[] | null;
  /**
   * @default null
   */
  backgroundColor?: Color | null;
  /**
   * @default null
   */
  cornerRadius?: number | null;
  /**
   * @default ""
   */
  characters?: string;
  /**
   * @default null
   */
  style?: TypeStyle | null;
  /**
   * @default false
   */
  hasMissingFont?: boolean;
  /**
   * @default null
   */
  constraints?: Constraints | null;
  /**
   * @default null
   */
  layoutMode?: string | number | null;
  /**
   * @default null
   */
  layoutWrap?: string | number | null;
  /**
   * @default 0
   */
  itemSpacing?: number;
  /**
   * @default null
   */
  counterAxisSpacing?: number | null;
  /**
   * @default 0
   */
  paddingLeft?: number;
  /**
   * @default 0
   */
  paddingTop?: number;
  /**
   * @default 0
   */
  paddingRight?: number;
  /**
   * @default 0
   */
  paddingBottom?: number;
  /**
   * @default null
   */
  primaryAxisAlignItems?: string | number | null;
  /**
   * @default null
   */
  counterAxisAlignItems?: string | number | null;
  /**
   * @default null
   */
  counterAxisAlignContent?: string | number | null;
  /**
   * @default null
   */
  primaryAxisSizingMode?: string | number | null;
  /**
   * @default null
   */
  counterAxisSizingMode?: string | number | null;
  /**
   * @default null
   */
  layoutSizingHorizontal?: string | number | null;
  /**
   * @default null
   */
  layoutSizingVertical?: string | number | null;
  /**
   * @default null
   */
  layoutPositioning?: string | number | null;
  /**
   * @default null
   */
  layoutAlign?: string | number | null;
  /**
   * @default 0
   */
  layoutGrow?: number;
  /**
   * @default null
   */
  minWidth?: number | null;
  /**
   * @default null
   */
  maxWidth?: number | null;
  /**
   * @default null
   */
  layoutGrids?: LayoutGrid[] | null;
  /**
   * @default null
   */
  guides?: RulerGuide[] | null;
  /**
   * @default null
   */
  boundVariables?: {
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  children?: FigmaNode[] | null;
}
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}
export interface Paint {
  /**
   * @default null
   */
  type?: string | number | null;
  /**
   * @default true
   */
  visible?: boolean;
  /**
   * @default 1
   */
  opacity?: number;
  /**
   * @default null
   */
  color?: Color | null;
  /**
   * @default null
   */
  gradientStops?: Stop[] | null;
}
export interface Color {
  r: number;
  g: number;
  b: number;
  /**
   * @default 1
   */
  a?: number;
}
export interface Stop {
  color: Color;
}
export interface TypeStyle {
  /**
   * @default 16
   */
  fontSize?: number;
  /**
   * @default 400
   */
  fontWeight?: number;
  /**
   * @default 0
   */
  lineHeightPx?: number;
  /**
   * @default null
   */
  textAlignHorizontal?: string | number | null;
  /**
   * @default null
   */
  textAutoResize?: string | number | null;
}
export interface Constraints {
  /**
   * @default null
   */
  horizontal?: string | number | null;
  /**
   * @default null
   */
  vertical?: string | number | null;
}
export interface LayoutGrid {
  /**
   * @default null
   */
  pattern?: string | number | null;
  /**
   * @default null
   */
  alignment?: string | number | null;
  /**
   * @default null
   */
  count?: number | null;
  /**
   * @default 0
   */
  gutterSize?: number;
  /**
   * @default 0
   */
  sectionSize?: number;
  /**
   * @default 0
   */
  offset?: number;
}
export interface RulerGuide {
  axis: "X" | "Y";
  offset: number;
}
export interface DesignSystem {
  /**
   * @maxItems 2000
   * @default []
   */
  textStyles?: SharedText[];
  /**
   * @maxItems 2000
   * @default []
   */
  colours?: SharedColour[];
  /**
   * @maxItems 2000
   * @default []
   */
  components?: FigmaNode[];
}
export interface SharedText {
  id: string;
  /**
   * @default ""
   */
  name?: string;
  fontFamily: string;
  fontStyle: string;
  fontSize: number;
  /**
   * @default 0
   */
  lineHeightPx?: number;
  /**
   * @default 0
   */
  letterSpacing?: number;
  /**
   * @default false
   */
  upperCase?: boolean;
}
export interface SharedColour {
  id: string;
  /**
   * @default ""
   */
  name?: string;
  color: Color;
  /**
   * @default null
   */
  scopes?: string[] | null;
}

export type SuggestLooseItem = "prompt" | "counts" | "guides";
export type SurveyLooseItem = "prompt" | "counts" | "guides";
