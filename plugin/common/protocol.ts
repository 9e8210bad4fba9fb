// Generated from the pydantic models by build.mjs.

export type ClientMessage = Hello | Suggest | Survey | Cancel;
export type ServerMessage = Ready | Wanted | Preview | Result | Cancelled | Failure;

export interface Protocol {
  client: ClientMessage;
  server: ServerMessage;
  snapshot: Snapshot;
}
export interface Hello {
  type?: "hello";
  token: string;
  protocol?: number;
}
export interface Suggest {
  frame?: string | null;
  size?: [number, number] | string | null;
  mode?: "auto" | "arrange" | "generate";
  /**
   * @maxItems 20000
   */
  pins?: string[];
  guides?: Guide[] | string;
  use_guides?: boolean;
  use_pins?: boolean;
  use_kit?: boolean;
  /**
   * @maxItems 3
   */
  loose?:
    | []
    | ["prompt" | "counts" | "guides"]
    | ["prompt" | "counts" | "guides", "prompt" | "counts" | "guides"]
    | ["prompt" | "counts" | "guides", "prompt" | "counts" | "guides", "prompt" | "counts" | "guides"];
  prompt?: string | null;
  counts?:
    | {
        [k: string]: number;
      }
    | string;
  n?: number;
  seed?: number;
  raw?: boolean;
  start_from?: Node[] | null;
  /**
   * @maxItems 2000
   */
  keep?: number[];
  region?: Placement | null;
  sizes?: ([number, number] | string)[] | string;
  like?: {
    [k: string]: unknown;
  } | null;
  like_frame?: string | null;
  like_picture?: string | null;
  boldness?: number | null;
  model?: "vector" | "dual";
  style?: string | null;
  pictures?: {
    [k: string]: string;
  };
  appearance?: boolean;
  legibility?: boolean;
  type?: "suggest";
  id: string | number;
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
  text?: string | null;
  role?: string | null;
  parent?: number | null;
  auto_layout?: AutoLayout | null;
}
export interface Style {
  color?: string | null;
  fill?: string | null;
  stroke?: string | null;
  font_size?: number | null;
  font_weight?: number | null;
  align?: ("left" | "center" | "right") | null;
  radius?: number | null;
}
export interface AutoLayout {
  direction: "horizontal" | "vertical";
  gap: number;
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
  frame?: string | null;
  size?: [number, number] | string | null;
  mode?: "auto" | "arrange" | "generate";
  /**
   * @maxItems 20000
   */
  pins?: string[];
  guides?: Guide[] | string;
  use_guides?: boolean;
  use_pins?: boolean;
  use_kit?: boolean;
  /**
   * @maxItems 3
   */
  loose?:
    | []
    | ["prompt" | "counts" | "guides"]
    | ["prompt" | "counts" | "guides", "prompt" | "counts" | "guides"]
    | ["prompt" | "counts" | "guides", "prompt" | "counts" | "guides", "prompt" | "counts" | "guides"];
  prompt?: string | null;
  counts?:
    | {
        [k: string]: number;
      }
    | string;
  n?: number;
  seed?: number;
  raw?: boolean;
  start_from?: Node[] | null;
  /**
   * @maxItems 2000
   */
  keep?: number[];
  region?: Placement | null;
  sizes?: ([number, number] | string)[] | string;
  like?: {
    [k: string]: unknown;
  } | null;
  like_frame?: string | null;
  like_picture?: string | null;
  boldness?: number | null;
  model?: "vector" | "dual";
  style?: string | null;
  pictures?: {
    [k: string]: string;
  };
  appearance?: boolean;
  legibility?: boolean;
  type?: "survey";
  id: string | number;
  snapshot?: {
    [k: string]: unknown;
  } | null;
}
export interface Cancel {
  type?: "cancel";
  id: string | number;
}
export interface Ready {
  type?: "ready";
  protocol?: number;
  version: string;
  device: string;
  models: string[];
  styles?: string[];
}
export interface Wanted {
  layers?: Export[];
  kit?: boolean;
  units?: UnitInfo[];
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
  note?: string | null;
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
  covers?: boolean | null;
  style: Style;
  text?: string | null;
  line_height?: number | null;
  outline?: string | null;
}
export interface Result {
  mode: "arrange" | "generate";
  frame: FrameInfo;
  suggestions: Suggestion[];
  notes?: string[] | null;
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
  auto_layout?: AutoLayout | null;
  edits: Edit[];
  format?: string | null;
  layers?: NewLayer[] | null;
  copy_without?: string[] | null;
  counts?: {
    [k: string]: number;
  } | null;
  guides?: Guide[] | null;
  thumbnail?: Thumbnail | null;
  stacks?: Stack[] | null;
}
/**
 * What an editor does to one layer. Only what changes is set.
 */
export interface Edit {
  id: string;
  move?: [number, number] | null;
  size?: [number, number] | null;
  scale?: number | null;
  align?: ("left" | "center" | "right") | null;
  auto_layout?: AutoLayout | null;
  order?: string[] | null;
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
  parent?: number | null;
  style: Style;
  text?: string | null;
  line_height?: number | null;
  outline?: string | null;
  auto_layout?: AutoLayout | null;
  sizing?: ["fixed" | "hug" | "fill", "fixed" | "hug" | "fill"] | null;
  component?: string | null;
  labels?: string[] | null;
  text_style?: string | null;
  fill_from?: string | null;
  stroke_from?: string | null;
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
  type?: "cancelled";
  id: string | number;
}
export interface Failure {
  type?: "error";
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
  snapshotVersion?: 1;
  frame: FigmaNode;
  pageGuides?: RulerGuide[] | null;
  pins?: string[] | null;
  units?: string[][] | null;
  kit?: DesignSystem | null;
}
export interface FigmaNode {
  id: string;
  type: string;
  name?: string;
  visible?: boolean;
  locked?: boolean;
  isMask?: boolean;
  clipsContent?: boolean;
  absoluteBoundingBox?: Rectangle | null;
  rotation?: number;
  relativeTransform?: [[number, number, number], [number, number, number]] | null;
  opacity?: number;
  fills?: Paint[] | null;
  strokes?: Paint[] | null;
  backgroundColor?: Color | null;
  cornerRadius?: number | null;
  characters?: string;
  style?: TypeStyle | null;
  hasMissingFont?: boolean;
  constraints?: Constraints | null;
  layoutMode?: string | number | null;
  layoutWrap?: string | number | null;
  itemSpacing?: number;
  counterAxisSpacing?: number | null;
  paddingLeft?: number;
  paddingTop?: number;
  paddingRight?: number;
  paddingBottom?: number;
  primaryAxisAlignItems?: string | number | null;
  counterAxisAlignItems?: string | number | null;
  counterAxisAlignContent?: string | number | null;
  primaryAxisSizingMode?: string | number | null;
  counterAxisSizingMode?: string | number | null;
  layoutSizingHorizontal?: string | number | null;
  layoutSizingVertical?: string | number | null;
  layoutPositioning?: string | number | null;
  layoutAlign?: string | number | null;
  layoutGrow?: number;
  minWidth?: number | null;
  maxWidth?: number | null;
  layoutGrids?: LayoutGrid[] | null;
  guides?: RulerGuide[] | null;
  boundVariables?: {
    [k: string]: unknown;
  } | null;
  children?: FigmaNode[] | null;
}
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}
export interface Paint {
  type?: string | number | null;
  visible?: boolean;
  opacity?: number;
  color?: Color | null;
  gradientStops?: Stop[] | null;
}
export interface Color {
  r: number;
  g: number;
  b: number;
  a?: number;
}
export interface Stop {
  color: Color;
}
export interface TypeStyle {
  fontSize?: number;
  fontWeight?: number;
  lineHeightPx?: number;
  textAlignHorizontal?: string | number | null;
  textAutoResize?: string | number | null;
}
export interface Constraints {
  horizontal?: string | number | null;
  vertical?: string | number | null;
}
export interface LayoutGrid {
  pattern?: string | number | null;
  alignment?: string | number | null;
  count?: number | null;
  gutterSize?: number;
  sectionSize?: number;
  offset?: number;
}
export interface RulerGuide {
  axis: "X" | "Y";
  offset: number;
}
export interface DesignSystem {
  /**
   * @maxItems 2000
   */
  textStyles?: SharedText[];
  /**
   * @maxItems 2000
   */
  colours?: SharedColour[];
  /**
   * @maxItems 2000
   */
  components?: FigmaNode[];
}
export interface SharedText {
  id: string;
  name?: string;
  fontFamily: string;
  fontStyle: string;
  fontSize: number;
  lineHeightPx?: number;
  letterSpacing?: number;
  upperCase?: boolean;
}
export interface SharedColour {
  id: string;
  name?: string;
  color: Color;
  scopes?: string[] | null;
}
