/** The elements of the header and of one row. */

import { html } from "../dom";
import { CASES, GUTTER, type Layout } from "./layout";
import {
  type Cell,
  casesIn,
  clamp,
  format,
  isIdle,
  rowLabels,
  sameCell,
  scaleOf,
  stateText,
  type Table,
} from "./table";

export interface Scene {
  id: string;
  table: Table;
  layout: Layout;
  /** The columns to draw. */
  columns: number[];
  active: Cell;
  selected(cell: Cell): boolean;
  value(cell: Cell): number | string | undefined;
}

const px = (width: number | undefined) => `width:${width}px`;
const flag = (on: unknown) => (on ? "" : null);

export function rowNote(table: Table, row: number): [mark: string, words: string] {
  if (table.drafts[row]) return ["!", `Draft, not in use. ${table.drafts[row]}`];
  const observed = table.observed.includes(row) ? "The evidence selects this row." : "";
  if (table.unfilled.includes(row)) return ["?", `Not filled in yet. ${observed}`.trim()];
  return [observed && "▸", observed];
}

/** The labels, which stay in view, and the gap left by the columns that are not drawn. */
function lead({ table, layout, columns }: Scene, labels: HTMLElement[], cases: string) {
  const title = "Experience: how many cases the row rests on";
  const count = { class: "bnw-grid-cases", style: px(CASES), title, "aria-hidden": true };
  const cells = table.experience ? [...labels, html("div", count, cases)] : labels;
  const style = `margin-right:${(columns[0] ?? 0) * layout.column}px`;
  return html("div", { class: "bnw-grid-labels", role: "none", style, "data-key": "l" }, ...cells);
}

export function headerRow(scene: Scene): HTMLElement {
  const { table, layout } = scene;
  const heading = (text: string, index: number, width?: number, column?: number) => {
    const where = { "aria-colindex": index, "data-column": column, "data-key": index };
    const attributes = { role: "columnheader", title: text, style: px(width), ...where };
    return html("div", attributes, html("span", {}, text));
  };
  const corner = html("div", { style: px(GUTTER), "aria-hidden": true });
  const parents = table.parents.map(([name], at) => heading(name, at + 1, layout.parents[at]));
  const states = scene.columns.map((at) =>
    heading(
      table.joint ? stateText(table.node, table.states[at]) : `${table.states[at]}`,
      parents.length + at + 1,
      layout.column,
      at,
    ),
  );
  const attributes = { role: "row", "aria-rowindex": 1, "data-upright": flag(layout.upright) };
  return html("div", attributes, lead(scene, [corner, ...parents], "Cases"), ...states);
}

export function bodyRow(scene: Scene, row: number, top: number): HTMLElement {
  const { table, layout } = scene;
  const [mark, words] = rowNote(table, row);
  const gutter = { class: "bnw-grid-mark", style: px(GUTTER), title: words, "aria-hidden": true };
  const labels = rowLabels(table, row).map((text, at) => {
    const where = { "aria-colindex": at + 1, style: px(layout.parents[at]) };
    const title = table.gate ? text : stateText(table.parents[at]?.[0], text);
    const attributes = { role: "rowheader", title, ...where, "data-cause": flag(table.gate) };
    // A cause's name is cut short before its state is.
    const parts = text.split(/(?= [=≤≥<>])/).map((part) => html("span", {}, part));
    return html("div", attributes, ...(table.gate ? parts : [text]));
  });
  const period = table.parents.length > 1 ? table.parents.at(-1)?.[1].length : 0;
  const attributes = {
    role: "row",
    "aria-rowindex": row + 2,
    "data-key": row,
    "data-draft": flag(table.drafts[row]),
    "data-observed": flag(table.observed.includes(row)),
    "data-unfilled": flag(table.unfilled.includes(row)),
    "data-idle": flag(isIdle(table, row)),
    "data-group-end": flag(period && (row + 1) % period === 0),
    style: `top:${top}px`,
  };
  const cells = scene.columns.map((column) => numberCell(scene, [row, column], words));
  const left = lead(scene, [html("div", gutter, mark), ...labels], casesIn(table, row) || "–");
  return html("div", attributes, left, ...cells);
}

function numberCell(scene: Scene, cell: Cell, note: string): HTMLElement {
  const { table } = scene;
  const value = scene.value(cell);
  const draft = table.drafts[cell[0]];
  const shade = table.joint?.shades[cell[0] * table.states.length + cell[1]];
  const attributes = {
    role: "gridcell",
    id: `${scene.id}-${cell.join("-")}`,
    "aria-colindex": table.parents.length + cell[1] + 1,
    "aria-selected": scene.selected(cell),
    "aria-invalid": draft ? true : null,
    "aria-description": note || null,
    "data-key": cell[1],
    "data-active": flag(sameCell(cell, scene.active)),
    "data-lit": flag(shade === "lit" || (table.lit && sameCell(cell, table.lit))),
    "data-excluded": flag(shade === "excluded"),
    style: px(scene.layout.column),
  };
  const isNumber = typeof value === "number";
  const text =
    isNumber && table.extent ? String(Number(value.toPrecision(12))) : format(value ?? "…");
  const hasBar = isNumber && !draft && !table.joint;
  return html("div", attributes, html("span", {}, text), hasBar && bar(table, value));
}

function bar(table: Table, value: number): HTMLElement {
  const { low, high } = scaleOf(table);
  const place = (x: number) => `${(100 * clamp((x - low) / (high - low), 0, 1)).toFixed(1)}%`;
  const style = `--p:${place(value)}${low ? `;--zero:${place(0)}` : ""}`;
  return html("div", { class: "bnw-grid-bar", style }, html("i"));
}
