/** A deck on paper. A frame prints only what it has in view, so each page is written out whole. */

import { html } from "./dom";
import { format, type GridPart, isIdle, rowLabels, titled } from "./grid/table";
import { morph } from "./morph";
import type { Tab } from "./offline/data";
import { partsOf } from "./offline/parts";
import { PageState } from "./offline/state";
import { answer } from "./presenting";
import { drawTimeline } from "./timeline/drawing";

function tableOf({ table: whole }: GridPart): string {
  if (!whole) return "";
  const table = titled(whole);
  const { node, states, parents, values, gate, unfilled } = table;
  const heads = (texts: string[], plain = {}) => texts.map((text) => html("th", plain, text));
  const rows = values.map((cells, row) =>
    html(
      "tr",
      {},
      ...heads(rowLabels(table, row), { scope: "row" }),
      ...cells.map((cell) => html("td", {}, format(cell), unfilled.includes(row) && "?")),
    ),
  );
  const names = parents.map(([name]) => name);
  return html(
    "table",
    { class: "bnw-table bnw-wrapped" },
    html("caption", {}, html("b", {}, node), !!gate && `, ${gate.summary}`),
    html("thead", {}, html("tr", {}, ...heads(names, { class: "bnw-name" }), ...heads(states))),
    html("tbody", {}, ...rows.filter((_, row) => !isIdle(table, row))),
  ).outerHTML;
}

/** The HTML of a tab, with every step of it. */
function whole(state: PageState, tab: Tab, place: number): string[] {
  state.handle("page.show", { tab: place });
  if (tab.kind === "draws") return tab.steps;
  state.handle("page.step", { by: state.steps.length });
  if (tab.kind === "timeline") tab.span = state.page.time?.numbers.length ?? tab.span;
  const { grid, panel } = partsOf(state, "");
  return [grid ? tableOf(grid as GridPart) : (panel as string)];
}

/** Beside the frame, and so beside the picture of its canvas: its tabs, as they were built. */
export function writeOut(frame: HTMLIFrameElement, styles: HTMLTemplateElement): void {
  const source = new DOMParser().parseFromString(frame.dataset.page ?? "", "text/html");
  const state = new PageState(JSON.parse(source.getElementById("data")?.textContent ?? ""));
  const pieces = state.page.tabs.flatMap((tab, place) => whole(state, tab, place));
  if (!pieces.length) return;
  const paper = html("div", { class: "bnw bnw-in-deck bnw-paper bnw-still", "data-link": "ready" });
  for (const piece of pieces) morph(paper.appendChild(html("section")), piece, drawTimeline);
  paper.querySelectorAll<HTMLElement>(".bnw-question").forEach(answer);
  const holder = html("div", { class: "deck-paper" });
  holder.attachShadow({ mode: "open" }).append(styles.content.cloneNode(true), paper);
  frame.after(holder);
}
