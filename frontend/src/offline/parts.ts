/** A page's state as the parts that the shell, the canvas and the grid draw. */

import { type Marks, titleOf } from "../canvas/data";
import { act, html, icon } from "../dom";
import type { GridPart } from "../grid/table";
import type { Case } from "./case";
import { at, type Tab } from "./data";
import { diagnose } from "./diagnose";
import { seeingAndDoing } from "./doing";
import { marginals } from "./marginals";
import { answer, draws, prediction, stepper } from "./panels";
import { sum } from "./rows";
import { policies } from "./rules";
import { runnerOf } from "./runner";
import { scenarios } from "./scenarios";
import { Reading } from "./separation";
import type { Sheet } from "./sheet";
import type { PageState } from "./state";

const LIMITS = "Offline page: nodes, states and arcs are fixed, and changes are not saved.";
const HINT = "Click a state to observe it. ";

const markup = (elements: Element[]) => elements.map((element) => element.outerHTML).join("");

function toolbar({ now, page, workspace: { first, history } }: PageState): Element[] {
  const tool = (text: string, op: string, off: boolean) =>
    html(
      "button",
      { class: "bnw-tool", ...act(op), "aria-disabled": off, "data-repeats": "" },
      text,
    );
  const full = { type: "button", class: "bnw-tool", "aria-label": "Full screen" };
  const corners = icon("M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10");
  return [
    tool("Clear evidence", "workspace.clear", !now.assumes),
    tool("Undo", "workspace.undo", !history.past.length),
    tool("Reset", "page.reset", now.equals(first)),
    html("span", { class: "bnw-summary bnw-muted", title: LIMITS }, page.canvas && HINT, LIMITS),
    ...(document.fullscreenEnabled
      ? [html("button", { ...full, "data-fullscreen": "" }, corners)]
      : []),
  ];
}

function tabs(state: PageState): Element {
  const button = (tab: Tab, number: number) =>
    html(
      "button",
      { role: "tab", "aria-selected": tab === state.tab, ...act("page.show", { tab: number }) },
      tab.title,
    );
  const attributes = { class: "bnw-tablist", role: "tablist", "aria-label": "Panels" };
  return html("div", attributes, ...state.page.tabs.map(button));
}

function graph({ page, now }: PageState): object {
  const nodes = page.graph.nodes.map((node, n) => {
    const own = page.time?.tables.flatMap((table, place) => (table.node === n ? [place] : [])) ?? [
      n,
    ];
    return {
      ...node,
      unfilled: own.some((table) => at(now.numbers.unfilled, table).length),
      drafts: sum(own.map((table) => at(now.drafts, table).size)),
    };
  });
  return { ...page.graph, nodes };
}

/** The rows that the findings on the parents leave possible; none without such findings. */
function selectedRows(now: Case, { node, given, gate }: Sheet): number[] {
  // The table of a node that is set is not consulted at all.
  const left = (now.forced.has(node) ? [] : given).map((parent) => {
    const weights = now.forced.get(parent) ?? now.finding(parent);
    return at(now.nodes, parent).states.map((_, state) => weights?.[state] !== 0);
  });
  if (left.flat().every(Boolean)) return [];
  const allowed = gate
    ? left.flatMap((states) => states.map((on) => on && states.includes(false)))
    : left.reduce((above, states) => above.flatMap((on) => states.map((s) => on && s)), [true]);
  return [...allowed.keys()].filter((row) => allowed[row]);
}

function grid(state: PageState, fixed: number | null): GridPart {
  const { now, tabled: node } = state;
  const listed = fixed === null ? state.page.graph.nodes : [];
  const choices = listed.map((each): [string, string] => [each.name, titleOf(each)]);
  if (node < 0) return { choices, message: "This network has no nodes." };
  const { name, kind, parents } = at(now.nodes, node);
  if (kind === "sum" && !parents.length) return { choices, message: `${name} adds no utility.` };
  const sheet = state.sheet(node);
  const { family, shown, rows, drafts, gate } = sheet;
  const table = {
    ...family,
    numeric: at(now.nodes, node).numeric,
    gate,
    shown: JSON.stringify(shown) === JSON.stringify(family) ? null : shown,
    values: rows,
    unfilled: at(now.numbers.unfilled, node),
    experience: state.page.experience[node],
    observed: selectedRows(now, sheet),
    drafts: Object.fromEntries([...drafts].map(([row, cells]) => [row, sheet.problem(cells)])),
    draftCount: drafts.size,
    ...sheet.facts(),
  };
  return { choices, table: { ...table, top: 0, left: 0, lit: null } };
}

function panel({ now, step, steps, search, workspace }: PageState, tab: Tab): Element[] {
  if (tab.kind === "timeline") return [workspace.timeline.draw(tab.span)];
  if (tab.kind === "marginals") return marginals(now, tab, search.text);
  if (tab.kind === "diagnose") return diagnose(now, tab, search);
  if (tab.kind === "prediction") return prediction(now, tab.target);
  if (tab.kind === "separation") return new Reading(tab.separation, now).draw();
  if (tab.kind === "scenarios") return scenarios(now, tab);
  if (tab.kind === "doing") return seeingAndDoing(now, tab);
  if (tab.kind === "policies") return policies(now, tab.note);
  if (tab.kind === "steps") return stepper(steps, step);
  if (tab.kind === "draws") return draws(steps, step);
  return (tab.kind === "queries" ? tab.queries : []).map(({ targets, given, forced, plan }) => {
    const asked = given ? now.under(new Map(given), new Map(forced)) : now;
    return answer(
      asked,
      targets,
      asked.trouble ? null : runnerOf(plan).joint(asked.world.tables, asked.findings, targets),
      !given,
    );
  });
}

function marks({ tab, now, lit, step, steps, workspace: { selection } }: PageState): Marks {
  const drawn: Partial<Marks> = tab?.kind === "draws" && steps.length ? at(tab.marks, step) : {};
  const own = tab?.kind === "separation" ? new Reading(tab.separation, now).marks(lit) : drawn;
  const none = { nodes: [], states: [], strengths: [], labels: [], dim: false };
  const cut = [...now.forced.keys()].flatMap((node) => {
    const { name, kind, parents } = at(now.nodes, node);
    return (kind ? [] : parents).map((parent): Marks["arcs"][number] => [
      at(now.nodes, parent).name,
      name,
      "cut",
    ]);
  });
  return { prompt: "", ...none, ...own, selection, arcs: [...(own.arcs ?? []), ...cut] };
}

/** Only pages with a table keep room for notices, so that the others do not shift under a click. */
function status({ page, workspace }: PageState, error: string): string | null {
  const { notice } = workspace.history;
  if (!error && !page.tabs.some(({ kind }) => kind === "table")) return null;
  const headed = (tone: string, head: string, text: string) =>
    html("span", { class: tone }, html("b", {}, head), ` ${text}`).outerHTML;
  if (error) return headed("bnw-refused", "Not done.", error);
  if (notice.warning) return headed("bnw-warning", "Note.", notice.text);
  return html("span", {}, notice.text).innerHTML;
}

/** A canvas that has a pane to itself shows the marks of whichever of the `others` makes any. */
export function partsOf(
  state: PageState,
  error: string,
  others: PageState[] = [],
): Record<string, unknown> {
  const { page, tab } = state;
  const stack = (tab: Tab) =>
    html("div", { class: "bnw-stack", "data-key": tab.kind }, ...panel(state, tab)).outerHTML;
  const marking = others.find(({ tab }) => tab?.kind === "draws" || tab?.kind === "separation");
  const hasNumbers = page.tables.length > 0;
  return {
    toolbar: hasNumbers ? markup(toolbar(state)) : null,
    tabs: page.tabs.length > 1 ? tabs(state).outerHTML : null,
    graph: page.canvas ? graph(state) : null,
    beliefs: state.workspace.changes.beliefs(state.now),
    marks: marks(marking ?? state),
    grid: tab?.kind === "table" ? grid(state, tab.node) : null,
    panel: !tab || tab.kind === "table" ? null : tab.kind === "html" ? tab.html : stack(tab),
    status: status(state, error),
  };
}
