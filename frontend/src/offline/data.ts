/** What Python compiles into a page; see publish/page.py. Nodes go by their place. */

import { type Graph, type Marks, type NodeData, titleOf, titlesOf } from "../canvas/data";
import type { Family, Gate } from "../grid/table";

/** Tables are numbered: a weight per node, a CPT per node, then the result of each step. */
export interface Plan {
  /** Of every node, and then of the helpers that gates are run by. */
  sizes: number[];
  /** For each CPT, where it starts in some node's table, or else its numbers. */
  sources: ({ node: number; start: number } | number[])[];
  scopes: number[][];
  steps: [out: number, left: number, right: number][];
}

/** The expectation of a utility, or of a later decision's best value; see decisions/stages.py. */
export interface Term {
  source: number;
  scope: number[];
  given: number[];
  hidden: number[];
  /** For the joint of `given` and `hidden`. */
  plan: Plan;
}

export interface Stage {
  /** Null for the expectation before any decision. */
  decision: number | null;
  requisite: number[];
  terms: Term[];
}

export interface Diagram {
  sizes: number[];
  /** With each sum after its parts. */
  utilities: number[];
  /** From the last decision to the start. */
  stages: Stage[];
}

/** By node, a weight for each state. */
export type Findings = Map<number, number[]>;
/** By node, a weight of 1 for the state that it is set to. */
export type Forced = Findings;
export type FindingList = [node: number, weights: number[]][];

export interface Query {
  targets: number[];
  /** Null follows the page's findings and interventions. */
  given: FindingList | null;
  forced: FindingList;
  plan: Plan;
}

export interface Doing {
  target: number;
  /** What is supposed to be set while nothing is. */
  trial: FindingList;
}

export interface Scenario {
  name: string;
  note: string;
  evidence: FindingList;
  forced: FindingList;
}

export interface Compared {
  scenarios: Scenario[];
  targets: number[];
  /** By node, how many of its states one table holds. */
  across: number[];
  page: number;
}

export interface Junction {
  node: number;
  kind: string;
  /** By what is found there. The parts are joined by the name of a deciding descendant. */
  sentences: Record<"none" | "hard" | "soft" | "hardBelow" | "softBelow", string[]>;
}

export interface Separation {
  x: number[];
  y: number[];
  given: number[];
  /** Null follows the page's findings. */
  findings: FindingList | null;
  junctions: Junction[];
  /** From one place of an open path to the next, through a junction; -1 needs none. */
  moves: [from: number, to: number, junction: number][];
  starts: number[];
  goals: number[];
  paths: { text: string; arcs: [string, string][]; junctions: number[] }[];
  complete: boolean;
  verdicts: [connected: string, separated: string];
}

export interface Listed {
  nodes: number[];
  searchable: boolean;
  byChange: boolean;
}

export interface Roles {
  /** With their fault states, where the author chose them. */
  targets: [node: number, faults: number[] | null][];
  tests: [node: number, cost: number][];
  /** What is said of how tests are ranked. */
  measure: string;
}

export type Tab = { title: string } & (
  | { kind: "table"; node: number | null; step?: number }
  | { kind: "timeline"; span: number }
  | ({ kind: "marginals" } & Listed)
  | ({ kind: "diagnose" } & Roles)
  | { kind: "queries"; queries: Query[] }
  | ({ kind: "scenarios" } & Compared)
  | { kind: "separation"; separation: Separation }
  | ({ kind: "doing" } & Doing)
  | { kind: "policies"; note: string }
  | { kind: "prediction"; target: number }
  | { kind: "steps"; steps: string[] }
  | { kind: "draws"; steps: string[]; marks: Marks[] }
  | { kind: "html"; html: string }
);

type Causes = [heading: string, labels: string[]];
export type PageGate = [gate: Gate, rows: Causes, shown: Causes];

/** Over time, the plan is for the steps unrolled; see publish/over_time.py. */
export interface Time {
  step: number;
  smoothed: boolean;
  static: number[];
  /** The nodes, then their starts, and then the parents in earlier steps, which have no numbers. */
  tables: { name: string; node: number; parents: number[] }[];
  /** For each node of the plan, its table. */
  copies: number[];
  /** By step and node, its number in the plan. */
  numbers: number[][];
}

export interface PageData {
  graph: Graph;
  canvas: boolean;
  /** Flat, with the node's own state changing fastest. Null is a forbidden utility. */
  tables: (number | null)[][];
  /** The gates that the page shows, whose tables hold their parameters. */
  gates: Record<number, PageGate>;
  /** By node, the rows that are not filled in. */
  unfilled: number[][];
  experience: (number[] | null)[];
  /** In it, a decision's table is a policy by its stage's `requisite`, and a utility's is all 1. */
  plan: Plan;
  diagram: Diagram | null;
  time?: Time;
  /** Over time, each step numbers its nodes on from the step before. */
  evidence: FindingList;
  forced: FindingList;
  selection: string[];
  tabs: Tab[];
  tab: number;
  /** For each tab, the number of its pane. Panes stand side by side. */
  panes: number[];
}

export function familyOf(nodes: NodeData[], node: number): Family {
  const { name, states, parents } = at(nodes, node);
  return {
    node: name,
    states,
    parents: parents.map((p) => [at(nodes, p).name, at(nodes, p).states]),
  };
}

/** The nodes with titles for their names and their states' names. */
export const asShown = (nodes: NodeData[]): NodeData[] =>
  nodes.map((node) => ({ ...node, name: titleOf(node), states: titlesOf(node) }));

/** The whole numbers from `start` up to, but without, `stop`. */
export const span = (start: number, stop: number) =>
  Array.from({ length: stop - start }, (_, step) => start + step);

/** An element that is known to be there. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  return items[index] as T;
}
