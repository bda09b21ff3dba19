/** A page's state as the parts that the shell, the canvas and the grid draw. */

import type { Marks } from "../canvas/data";
import { html, icon } from "../dom";
import type { GridPart } from "../grid/table";
import { at, type Plan, type Tab } from "./data";
import { act, answer, marginals, prediction, stepper } from "./panels";
import { Runner } from "./runner";
import { Reading } from "./separation";
import type { PageState } from "./state";

const runners = new WeakMap<Plan, Runner>();
const markup = (elements: Element[]) => elements.map((element) => element.outerHTML).join("");

function toolbar({ now, first, past }: PageState): Element[] {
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
    tool("Undo", "workspace.undo", !past.length),
    tool("Reset", "page.reset", now === first),
    html("span", { class: "bnw-summary" }),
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
  const nodes = now.nodes.map((node, n) => ({
    ...node,
    unfilled: at(now.numbers.unfilled, n).length > 0,
  }));
  return { ...page.graph, nodes };
}

function grid(state: PageState, fixed: number | null): GridPart {
  const { now } = state;
  const node = fixed ?? state.place(state.selection.at(-1) ?? "");
  const choices = fixed === null ? now.nodes.map(({ name }) => name) : [];
  if (node < 0) return { choices, message: "Select a node to see and edit its table." };
  const { name, states, parents } = at(now.nodes, node);
  const allowed = parents.reduce(
    (rows, parent) =>
      rows.flatMap((on) =>
        at(now.nodes, parent).states.map((_, s) => on && now.findings.get(parent)?.[s] !== 0),
      ),
    [true],
  );
  const rows = [...allowed.keys()];
  const table = {
    node: name,
    states,
    parents: parents.map((p): [string, string[]] => [
      at(now.nodes, p).name,
      at(now.nodes, p).states,
    ]),
    values: rows.map((row) => now.row(node, row)),
    unfilled: at(now.numbers.unfilled, node),
    observed: allowed.every(Boolean) ? [] : rows.filter((row) => allowed[row]),
  };
  const whole = { top: 0, left: 0, drafts: {}, draftCount: 0, lit: null };
  return { choices, table: { ...table, ...whole } };
}

function panel({ now, sizes, step }: PageState, tab: Tab): Element[] {
  if (tab.kind === "marginals") return marginals(now, tab.nodes);
  if (tab.kind === "prediction") return prediction(now, tab.target, tab.bins);
  if (tab.kind === "separation") return new Reading(tab.separation, now).draw();
  if (tab.kind === "steps") return stepper(tab.steps, step);
  return (tab.kind === "queries" ? tab.queries : []).map(({ targets, given, forced, plan }) => {
    const runner = runners.get(plan) ?? new Runner(plan, sizes);
    runners.set(plan, runner);
    const asked = given ? now.under(new Map(given), new Map(forced)) : now;
    return answer(
      asked,
      targets,
      runner.joint(asked.world.tables, asked.findings, targets),
      !given,
    );
  });
}

function marks({ tab, now, lit, selection }: PageState): Marks {
  const own = tab?.kind === "separation" ? new Reading(tab.separation, now).marks(lit) : {};
  const none = { nodes: [], states: [], strengths: [], dim: false };
  const cut = [...now.forced.keys()].flatMap((node) => {
    const { name, parents } = at(now.nodes, node);
    return parents.map((parent): Marks["arcs"][number] => [
      at(now.nodes, parent).name,
      name,
      "cut",
    ]);
  });
  return { selection, prompt: "", ...none, ...own, arcs: [...(own.arcs ?? []), ...cut] };
}

export function partsOf(state: PageState, error: string): Record<string, unknown> {
  const { page, tab } = state;
  const stack = (tab: Tab) =>
    html("div", { class: "bnw-stack", "data-key": tab.kind }, ...panel(state, tab)).outerHTML;
  const hasNumbers = page.tables.length > 0;
  return {
    toolbar: hasNumbers ? markup(toolbar(state)) : null,
    tabs: page.tabs.length > 1 ? tabs(state).outerHTML : null,
    graph: page.canvas ? graph(state) : null,
    beliefs: state.now.beliefs,
    marks: marks(state),
    grid: tab?.kind === "table" ? grid(state, tab.node) : null,
    panel: !tab || tab.kind === "table" ? null : tab.kind === "html" ? tab.html : stack(tab),
    status: error ? html("span", { class: "bnw-refused" }, error).outerHTML : null,
  };
}
