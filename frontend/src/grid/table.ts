/** The `grid` part, and reading cells and labels out of it. */

import type { NodeData, Numeric } from "../canvas/data";
import { significant } from "../percent";

export type Cell = readonly [row: number, column: number];

export interface Gate {
  summary: string;
  rule: string;
  /** The column that a cause with no effect fills. */
  absent: number;
}

/** A table's labels, and a window of its cells that starts at `top` and `left`. */
export interface Table extends Family {
  /** Present if the cells are a joint, of the node and its parents alike; a shade for each. */
  joint?: { shades: string[] };
  /** Present if the rows are a noisy gate's parameters. The one "parent" then lists its causes. */
  gate?: Gate | null;
  /** Present if the cells are utilities, the weights of a sum, or a policy that is only read. */
  kind?: NodeData["kind"];
  /** The least and the most among those numbers and 0. */
  extent?: [number, number];
  /** Over time, if the node has several tables: the steps that each serves, and which this is. */
  versions?: { title: string; start: number | null; mark: string; shown: boolean }[];
  /** What is said above a policy. */
  rule?: string;
  numeric?: Numeric | null;
  /** The same labels with titles for names, if any differ. */
  shown?: Family | null;
  top: number;
  left: number;
  /** Text stands in drafts and policies, and for a "forbidden" utility. */
  values: (number | string)[][];
  /** The rows that the evidence selects. */
  observed: number[];
  unfilled: number[];
  /** From `top` on, how many cases each row rests on. */
  experience?: number[] | null;
  /** By row, why it is not in the model. */
  drafts: Record<number, string>;
  draftCount: number;
  lit: Cell | null;
}

export interface Family {
  node: string;
  states: string[];
  parents: [name: string, states: string[]][];
}

export interface GridPart {
  choices: [name: string, title: string][];
  table?: Table;
  /** Shown when there is no table. */
  message?: string;
  /** HTML, shown in place of the table. */
  form?: string | null;
}

export const clamp = (x: number, low: number, high: number) => Math.max(low, Math.min(x, high));

export const sameCell = (a: Cell, b: Cell) => a[0] === b[0] && a[1] === b[1];

/** The table as it is drawn, with titles in place of names. */
export const titled = (table: Table): Table => ({ ...table, ...table.shown });

export function rowCount(table: Family): number {
  return table.parents.reduce((count, [, states]) => count * states.length, 1);
}

/** The parents' states in a row; the last parent changes fastest. */
export function rowLabels(table: Family, row: number): string[] {
  let period = rowCount(table);
  return table.parents.map(([, states]) => {
    period /= states.length;
    return states[Math.floor(row / period) % states.length] ?? "";
  });
}

/** `state_text` of model/names.py. */
export const stateText = (name = "", state = "") =>
  `${name} ${/^[≤≥<>]=? ?-?\d/.test(state) ? "" : "= "}${state}`;

/** The same, as "Rain = yes, Wind = no". */
export function rowCondition(table: Family, row: number): string {
  return rowLabels(table, row)
    .map((state, at) => stateText(table.parents[at]?.[0], state))
    .join(", ");
}

/** A cell as intents name it: by the state of each parent and of the node. */
export function cellName(table: Table, [row, column]: Cell): Record<string, string> {
  const given = rowLabels(table, row).map((state, at) => [table.parents[at]?.[0], state]);
  return Object.fromEntries([...given, [table.node, table.states[column]]]);
}

/** Undefined outside the window. */
export function valueAt(table: Table, [row, column]: Cell): number | string | undefined {
  return table.values[row - table.top]?.[column - table.left];
}

/** Whether a gate's row is a cause that does nothing, as one that is absent does. */
export function isIdle(table: Table, row: number): boolean {
  const { gate } = table;
  return !!gate && row < rowCount(table) - 1 && valueAt(table, [row, gate.absent]) === 1;
}

/** How many cases a row rests on, or "" for none. */
export function casesIn(table: Table, row: number): string {
  const cases = table.experience?.[row - table.top];
  return cases ? String(cases < 1000 ? Number(cases.toPrecision(4)) : Math.round(cases)) : "";
}

/** The numbers at the ends of a cell's bar, and the step in which it is dragged. */
export function scaleOf({ extent }: Table): { low: number; high: number; step: number } {
  if (!extent) return { low: 0, high: 1, step: 0.01 };
  const largest = Math.max(-extent[0], extent[1]) || 100;
  const power = 10 ** Math.floor(Math.log10(largest));
  // Round, so that the bars hold still while one number moves a little.
  const reach = power * ([1, 2, 5].find((times) => times * power >= largest) ?? 10);
  const step = 10 ** (Math.round(Math.log10(reach)) - 2);
  return { low: extent[0] < 0 ? -reach : 0, high: reach, step };
}

/** A dragged number, which only a probability's bar holds within its ends. */
export function settled(table: Table, value: number, step?: number): number {
  const even = Number((step ? Math.round(value / step) * step : value).toPrecision(12));
  return table.extent ? even : clamp(Number(even.toFixed(12)), 0, 1);
}

/** What fits a cell: up to four significant digits, or as many as tell it from 1. */
export function format(value: number | string): string {
  if (typeof value === "string") return value;
  if (value && Math.abs(value) < 1e-4) return significant(value, 3).toExponential();
  for (let digits = Math.abs(value) < 1e-3 ? 3 : 4; digits < 8; digits++) {
    const short = significant(value, digits);
    if (short !== 1 || value === 1) return String(short);
  }
  return value < 1 ? `1−${(1 - value).toExponential(0)}` : String(value);
}
