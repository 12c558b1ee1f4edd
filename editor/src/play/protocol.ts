// What the page and the server say about a running animator, be it the preview's or a game's.
// The server's side is in tools/cli/src/commands/edit/play, and `Report` in src/attach/report.rs.

export type Pair = [number, number];
export type Triple = [number, number, number];
export type Quad = [number, number, number, number];
export type Value = number | boolean | string | number[];

/** An animator's logic at one moment. */
export interface Report {
  /** From the base up. The top level's states are the layer `base`. */
  layers: LayerReport[];
  parameters: ParameterReport[];
  properties: { path: string; value: Value }[];
  /** What the update that led to this moment reported. */
  events: EventReport[];
}

export interface LayerReport {
  name: string;
  /** The innermost state, or null where clips are played directly. */
  state: string | null;
  /** The nested machines round it, outermost first. */
  machines: string[];
  previous: string | null;
  /** How far the fade from `previous` has got, from 0 to 1; null when there is none. */
  fade: number | null;
  /** The clip that gives the frame and the events: the heaviest of a blend. */
  clip: string | null;
  frame: number | null;
  /** Seconds into the clip, and the same as a fraction. */
  time: number;
  progress: number;
  finished: boolean;
  locked: boolean;
  /** How much of the layer shows. */
  weight: number;
  weights: { clip: string; weight: number }[];
  /** The ways out of the state, in the order in which they are tried. */
  exits: ExitReport[];
  /** The clips that have been played directly, oldest first. */
  plays: { clip: string; section: string | null }[];
  /** While its state matches motion: what each part of the frame costs. */
  costs: [part: string, cost: number][];
}

export interface ExitReport {
  to: string;
  /** The condition, as it is written. */
  when: string | null;
  /** Whether it is the state's `then`, and not a transition. */
  then: boolean;
  /** All that holds it back. With none, it fires at the next update. */
  reasons: string[];
}

export interface ParameterReport {
  name: string;
  kind: 'number' | 'vec2' | 'bool' | 'string' | 'trigger';
  /** A trigger's is whether it is live. */
  value: Value;
  /** What was set. It differs from `value` while a damped parameter is on its way. */
  target: Value;
}

export interface EventReport {
  kind: string;
  layer: string;
  name: string;
  value: Value | Record<string, Value> | null;
}

/** The part of a run that is on show, in seconds. */
export interface History {
  /** All that can be scrubbed through. */
  start: number;
  end: number;
  /** The moment that the report and the picture are of. */
  now: number;
  /** What `lanes` and `marks` cover. */
  window: Pair;
  lanes: { layer: string; spans: { name: string; start: number; end: number }[] }[];
  marks: (EventReport & { time: number })[];
}

/** One rectangle to draw, in pixels from the character's position. */
export interface SpritePicture {
  sheet: number;
  page: number;
  source: Quad;
  rotated: boolean;
  corner: Pair;
  scale: Pair;
  flip: [boolean, boolean];
  tint: Quad;
  flash: Quad;
  additive: boolean;
  layer: string;
}

/** The base layer's frame, on whose canvas the document places boxes and pivots. */
export interface CanvasPicture {
  clip: string;
  frame: number;
  size: Pair;
  pivot: Pair;
  /** Where the pivot is drawn, from the character's position. */
  origin: Pair;
  flip: [boolean, boolean];
  boxes: { name: string; rect: Quad; active: boolean }[];
}

export interface PosePicture {
  /** A column-major matrix in model space for each joint, end to end. */
  joints: number[];
  morphs: number[];
  /** Where the character is in the world, and the way that it came. */
  position: Triple;
  rotation: Quad;
  path: Triple[];
  /** The targets that have been set, in model space. */
  targets: Record<string, Triple>;
  /** The warp targets that have been set, in the world. */
  warps: Record<string, Warp>;
  /** The two ends of each, in model space. */
  lines: Partial<Record<LineKind, Triple[]>>;
}

export interface Warp {
  position: Triple;
  rotation: Quad | null;
}

export type LineKind = 'target' | 'collider' | 'contact' | 'spring' | 'warp' | 'wanted' | 'chosen';

/** The seconds of a matching state's clips that go at some speeds and turn by some degrees a second. */
export interface Coverage {
  speeds: Pair;
  /** Left is positive. */
  turns: Pair;
  seconds: number;
}

export interface Picture {
  sprites: SpritePicture[];
  canvas: CanvasPicture | null;
  /** The active hitboxes of other layers and of equipment, from the character's position. */
  hitboxes: { name: string; rect: Quad }[];
  pose: PosePicture | null;
}

/** What a version of the controller has to draw and to play. */
export interface Cast {
  revision: number;
  name: string;
  /** Changes when the meshes do; null with no model. */
  model: number | null;
  joints: { name: string; parent: number | null }[];
  /** Each IK chain, with the index of its last joint. */
  chains: { name: string; tip: number; aims: boolean }[];
  /** The windows that warp. */
  warps: string[];
  /** The states that match motion. */
  matches: { layer: string; state: string; coverage: Coverage[] }[];
  clips: string[];
  /** The base layer's states. */
  states: string[];
}

export interface GameInfo {
  id: string;
  name: string;
}

export interface AnimatorInfo {
  id: string;
  world: number;
  /** The controller's name and path, in the game. */
  controller: string;
  path: string;
  /** The host's own number for it, or in Godot the node's name. */
  label: string;
  state: string;
}

export interface Attachment {
  game: GameInfo;
  /** False once the game has gone. What it last did can still be scrubbed through. */
  connected: boolean;
  animators: AnimatorInfo[];
  /** How many more there are than are listed. */
  unlisted: number;
  watched: string | null;
  /** Whether the watched animator plays the open document. */
  matches: boolean;
  /** Whether the history stands still. */
  held: boolean;
  /** How the last hot reload went. */
  reload: { count: number; error: string | null } | null;
}

/** A line of a script for `kineo trace`, without its `dt`. */
export interface Input {
  set?: Record<string, Value>;
  trigger?: string[];
  force?: string;
  play?:
    string | { clip: string; layer: string; mode: 'once'; restart: true; fade: number; fade_out: number };
  add_layer?: { name: string; covers: boolean };
  clear_layer?: { layer: string; fade: number };
  section?: { clip: string; layer: string; to: string };
  /** Null takes a target away. */
  warp?: Record<string, Warp | null>;
  transform?: { position?: Triple; rotation?: Quad; teleport?: boolean };
  ik?: Record<string, { position: Triple; weight: number }>;
}

/** A clip on its own, held at a time or on a frame. */
export interface Audition {
  clip: string;
  time?: number;
  frame?: number;
}

export type Command =
  | { do: 'input'; input: Input }
  /** Plays on through what is recorded, and then records updates of `dt`. */
  | { do: 'advance'; seconds: number; dt: number }
  | { do: 'step' | 'back' | 'restart' }
  | { do: 'seek'; time: number }
  /** Writes the run as a script, beside the document. */
  | { do: 'save' }
  | { do: 'attach'; game: string }
  | { do: 'watch'; animator: string }
  /** Stays on a game's present moment, or goes with its latest. */
  | { do: 'hold' | 'follow' | 'detach' };

/** Each is sent on the socket `play/socket?document=PATH`, which has a run of its own, and gets a reply. */
export interface Request {
  commands: Command[];
  audition: Audition | null;
  /** The revision of the cast that the page has. */
  cast: number | null;
}

export interface Reply {
  /** Absent while the page's is current. */
  cast?: Cast;
  report: Report | null;
  picture: Picture | null;
  history: History | null;
  attachment: Attachment | null;
  /** Why there is no picture. */
  blank: string | null;
  /** Why a command was not carried out. */
  refusal: string | null;
  /** The script that has just been written. */
  saved: string | null;
}

/** What `play/model?document=PATH` gives. A string is an array in base64, of floats but for `indices`. */
export interface Model {
  meshes: MeshData[];
  skins: { joints: number[]; inverseBinds: string }[];
  images: string[];
}

export interface MeshData {
  /** What moves it: one or the other. */
  skin: number | null;
  joint: number | null;
  positions: string;
  normals: string;
  uvs: string;
  colors: string;
  joints: string;
  weights: string;
  indices: string;
  morphs: string[];
  firstMorph: number;
  color: Quad;
  image: number | null;
  doubleSided: boolean;
}

/** The points of a blend or a pick, and a place among them. In 1D, y is 0. */
export interface Weighing {
  kind: 'line' | 'triangulated' | 'cartesian' | 'directional' | 'pick';
  points: Pair[];
  at: Pair;
}
