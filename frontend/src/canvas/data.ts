/** The parts that Python sends; see views/canvas/parts.py. */

import type { Within } from "../moments";

export type Point = [x: number, y: number];

/** What the states of a node stand for; see views/numeric.py. */
export interface Numeric {
  values?: number[];
  /** The least and the most in each state's interval; null is infinite. */
  ranges?: (number | null)[][];
  covered?: string;
  intervals?: string[];
  /** The intervals as they are typed. */
  cutting?: Record<"cuts" | "low" | "high" | "closed", string>;
  /** Present if the node has a mean. */
  within?: Within;
}

export type Kind = "chance" | "decision" | "utility" | "sum";

export interface NodeData {
  name: string;
  label: string;
  note: string;
  /** Absent for a chance node. A utility, and a weighted sum of them, has the one state "utility". */
  kind?: Exclude<Kind, "chance">;
  states: string[];
  numeric?: Numeric | null;
  /** Places in `Graph.nodes`. */
  parents: number[];
  /** Its parents in earlier steps; see drawing/lags.py. */
  earlier?: [parent: number, lag: number, bow: number][];
  /** Over time, whether it is one node for all the steps. */
  static?: boolean;
  /** The centre of the card. */
  at: Point;
  /** Whether some row of its table is still a placeholder. */
  unfilled?: boolean;
  /** How many rows of its table were typed but are not in use. */
  drafts?: number;
  /** What the card says, in the pieces that a line may not break, if that is more than its name. */
  words?: string[];
  /** The height of a header that has more than one line. */
  header?: number;
  /** The details from here on are sent only where the author gave them. */
  state_labels?: string[];
  colour?: string;
  group?: string;
  tags?: string[];
  role?: "target" | "test";
  faults?: string[];
  cost?: number;
  properties?: [name: string, text: string][];
}

/** What its card says. */
export function titleOf({ name, words }: NodeData): string {
  return words?.join("") ?? name;
}

/** What to show for each state: its title, or else its name. */
export function titlesOf({ states, state_labels }: NodeData): string[] {
  return states.map((state, at) => state_labels?.[at] || state);
}

export interface TextData {
  text: string;
  /** The centre. */
  at: Point;
  size: Point;
  /** The size of its type, in pixels. */
  type: number;
  /** As Python expects them to break. */
  lines: string[];
}

export interface FrameData {
  group: string;
  title: string;
  /** Places in `Graph.nodes`. */
  members: number[];
  /** What takes each edge of the members to that of the frame. */
  margin: [left: number, top: number, right: number, bottom: number];
}

export interface Geometry {
  width: number;
  header: number;
  row: number;
  foot: number;
  /** The line for a mean. */
  moments: number;
}

export interface Graph {
  nodes: NodeData[];
  /** The points of each arc that bends round cards, by "parent,child": see `Arrow.follow`. */
  detours?: Record<string, Point[]>;
  card: Geometry;
  examples: string[];
  /** Whether only the arcs matter, so that no numbers are shown. */
  bare?: boolean;
  takes_data?: boolean;
  /** Whether it runs over time. */
  timed?: boolean;
  texts?: TextData[];
  frames?: FrameData[];
  about?: { title: string; note: string; properties: [name: string, text: string][] };
}

export interface Finding {
  node: string;
  kind: "observed" | "one-of" | "likelihood";
  weights: number[];
  text: string;
  /** Set from outside, not seen. */
  forced?: boolean;
}

/** What a decision or utility card shows; see decisions/outlook.py. */
export interface Worth {
  node: string;
  /**
   * The expected utility of each option, or of a utility node alone. Null is forbidden.
   * Empty for a decision that is made and whose consequences have been seen.
   */
  values: (number | null)[];
  /** For each option, whether none is better. All false where all are equal. */
  best: boolean[];
  /** The nodes that the best policy turns on. */
  conditions: string[];
}

export interface Outlook {
  /** The expected utility of the best policies. */
  total: number;
  /** Empty while the network has no utility. */
  nodes: Worth[];
  /** The total, and what is assumed of open decisions; see views/deciding.py. */
  text: string;
}

export type Change = [node: string, state: number, mark: string, text: string];

export interface Beliefs {
  /** Every state of every node, with open decisions at their best; null if there is a `problem`. */
  values: number[] | null;
  priors: number[] | null;
  findings: Finding[];
  problem: string;
  conflict: string[];
  /** Of a decision network that could be solved. */
  outlook?: Outlook;
  /** The open decision of which the finding in `conflict` is a consequence. */
  choose?: { node: string; options: string[] };
  /** Exact inference is refused, and sampling could stand in. */
  offer?: boolean;
  /** Estimates, to be shown only with their label. `more` is the next sample size, or 0. */
  sampled?: { values: number[] | null; text: string; more: number };
  /** The nodes whose numbers rest on placeholder rows, and what to say of their mark. */
  resting?: { nodes: string[]; legend: string };
  /** What the last finding moved most; see views/canvas/changes.py. */
  changes?: Change[];
  /** Over time: the step that the cards show, in words too, and any that is impossible. */
  time?: {
    step: number;
    steps: number;
    smoothed: boolean;
    text: string;
    impossible: number | null;
  };
}

export interface Marks {
  selection: string[];
  prompt: string;
  nodes: [node: string, tone: string, tag: string][];
  arcs: [parent: string, child: string, tone: string][];
  states: [node: string, state: string][];
  strengths: [parent: string, child: string, strength: number][];
  labels: [parent: string, child: string, text: string][];
  dim: boolean;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function within(a: Box, b: Box): boolean {
  return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
}

export function boxOf([ax, ay]: Point, [bx, by]: Point, margin = 0): Box {
  return {
    left: Math.min(ax, bx) - margin,
    top: Math.min(ay, by) - margin,
    right: Math.max(ax, bx) + margin,
    bottom: Math.max(ay, by) + margin,
  };
}

export function around(boxes: Box[]): Box {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}
