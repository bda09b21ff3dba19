/** The saved cases of a page, and their comparison; see panels/scenarios. */

import { type NodeData, titleOf, titlesOf } from "../canvas/data";
import { act, html } from "../dom";
import { utilityText } from "../moments";
import { percent } from "../percent";
import type { Case, Numbers } from "./case";
import { conflictOf } from "./conflict";
import { at, type Compared, type Scenario, span } from "./data";
import type { PageState } from "./state";
import { count } from "./wording";

const PAGE = 20;
const MOST_STATES = 24;

type Named = [name: string, own: Case, place?: number];

/** A scenario is solved again only when a table changes. */
const solved = new WeakMap<Scenario, [Numbers, Case]>();

const inScenario = (now: Case, { evidence, forced }: Scenario) =>
  now.under(new Map(evidence), new Map(forced));

function outcome(now: Case, scenario: Scenario): Case {
  const [numbers, known] = solved.get(scenario) ?? [];
  const own = known && numbers === now.numbers ? known : inScenario(now, scenario);
  solved.set(scenario, [now.numbers, own]);
  return own;
}

export function scenarioIntents(state: PageState) {
  const tab = () => state.tab as Compared;
  return {
    "page.switch": (which: { at: number }) =>
      state.workspace.history.change(inScenario(state.now, at(tab().scenarios, which.at))),
    "scenarios.compare": ({ value }: { value: string }) => {
      tab().targets = [...new Set([...tab().targets, state.now.place(value)])];
    },
    "scenarios.drop": ({ node }: { node: number }) => {
      tab().targets = tab().targets.filter((other) => other !== node);
    },
    "scenarios.turn": ({ page }: { page: number }) => {
      tab().page = Math.max(0, Math.min(page, Math.ceil(tab().scenarios.length / PAGE) - 1));
    },
  };
}

function pager({ page, scenarios: { length } }: Compared): HTMLElement[] {
  const end = Math.min((page + 1) * PAGE, length);
  const turn = (text: string, to: number, off: boolean) =>
    html(
      "button",
      { ...act("scenarios.turn", { page: to }), "data-repeats": "", "aria-disabled": off },
      text,
    );
  const place = `${count(page * PAGE + 1)}–${count(end)} of ${count(length)}`;
  const row = html(
    "div",
    { class: "bnw-row bnw-pager" },
    turn("Previous", page - 1, !page),
    html("span", { class: "bnw-muted" }, place),
    turn("Next", page + 1, end === length),
  );
  return length > PAGE ? [row] : [];
}

function chips({ nodes }: Case, targets: number[]): HTMLElement {
  const chip = (node: number) => {
    const text = titleOf(at(nodes, node));
    if (targets.length === 1) return html("b", {}, text);
    const remove = { ...act("scenarios.drop", { node }), "aria-label": `Remove ${text}` };
    return html("span", { class: "bnw-chip" }, html("span", {}, text), html("button", remove, "×"));
  };
  const label = "Add a target…";
  const others = nodes.filter(
    ({ kind }, node) => kind !== "utility" && kind !== "sum" && !targets.includes(node),
  );
  const menu = { type: null, class: "bnw-select", "aria-label": label, "data-clears": "" };
  const option = (node: NodeData) => {
    const [{ name }, text] = [node, titleOf(node)];
    return html("option", { value: name, "data-hint": text === name ? null : name }, text);
  };
  const picker = html(
    "select",
    { ...act("scenarios.compare"), ...menu },
    html("option", { value: "", hidden: "", selected: "" }, label),
    ...others.map(option),
  );
  return html(
    "div",
    { class: "bnw-row" },
    html("span", {}, "Compare"),
    ...targets.map(chip),
    picker,
  );
}

function table(label: string, head: string[], rows: Named[], cells: (own: Case) => HTMLElement[]) {
  const unanswered = ({ possible }: Case) =>
    html(
      "td",
      { class: "bnw-unanswered", colspan: head.length - 1 },
      possible ? "No answer" : "Impossible",
    );
  const link = (name: string, place: number) => {
    const look = { class: "bnw-link bnw-switch-to", "aria-label": `Switch to ${name}` };
    return html("button", { ...look, ...act("page.switch", { at: place }) }, name);
  };
  const row = ([name, own, place]: Named) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, place === undefined ? name : link(name, place)),
      ...(own.marginals ? cells(own) : [unanswered(own)]),
    );
  const headings = head.map((text, n) => html("th", { class: n ? null : "bnw-name" }, text));
  return html(
    "table",
    { class: "bnw-table bnw-wrapped bnw-compare", "aria-label": `${label} by scenario` },
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows.map(row)),
  );
}

const figure = (text: string, resting: boolean) =>
  html("span", { class: resting ? "bnw-resting" : null }, text);

function bars(now: Case, node: number, across: number, rows: Named[]): HTMLElement[] {
  const data = at(now.nodes, node);
  const titles = titlesOf(data);
  const shown = Math.min(titles.length, MOST_STATES);
  const tables = span(0, Math.ceil(shown / across)).map((part) => {
    const states = span(part * across, Math.min((part + 1) * across, shown));
    const head = [titleOf(data), ...states.map((state) => at(titles, state))];
    const drawn = table(data.name, head, rows, (own) => {
      const resting = !!own.reliance.remark([node]);
      return states.map((state) => {
        const value = own.marginals?.[node]?.[state] ?? 0;
        const fill = html("i", { style: `width:${100 * value}%` });
        const track = html("span", { class: "bnw-bar-track" }, fill);
        return html("td", {}, figure(percent(value), resting), track);
      });
    });
    return html("div", { class: "bnw-scroll bnw-by-scenario", style: `--across:${across}` }, drawn);
  });
  const cut = `The first ${shown} of ${count(titles.length)} states.`;
  return shown < titles.length ? [...tables, html("p", { class: "bnw-muted" }, cut)] : tables;
}

function utilities(now: Case, rows: Named[]): HTMLElement[] {
  const paid = now.nodes.find(({ kind }) => kind === "utility" || kind === "sum");
  if (!paid || !rows.some(([, own]) => own.marginals)) return [];
  return [
    table("Expected utility", ["Scenario", "Expected utility"], rows, ({ beliefs }) => {
      const resting = !!beliefs.resting?.nodes.includes(paid.name);
      return [html("td", {}, figure(utilityText(beliefs.outlook?.total ?? 0), resting))];
    }),
  ];
}

function comparison(now: Case, { targets, across }: Compared, rows: Named[]): HTMLElement {
  const reason = ([name, own]: Named) =>
    html("p", { class: "bnw-muted" }, html("b", {}, `${name}:`), ` ${conflictOf(own).problem}`);
  const group = html(
    "div",
    { class: "bnw-stack", role: "group", "aria-label": "Comparison" },
    chips(now, targets),
    ...targets.flatMap((node) => bars(now, node, at(across, node), rows)),
    ...utilities(now, rows),
    ...rows.filter(([, own]) => !own.marginals).map(reason),
  );
  if (group.querySelector(".bnw-resting"))
    group.append(html("p", { class: "bnw-remark" }, "Numbers marked ? rest on placeholder rows."));
  return group;
}

export function scenarios(now: Case, tab: Compared): HTMLElement[] {
  const first = tab.page * PAGE;
  const shown = tab.scenarios.slice(first, first + PAGE);
  const rows = shown.map((each, n): Named => [each.name, outcome(now, each), first + n]);
  const boxes = shown.map((scenario, place) => {
    const { name, note } = scenario;
    const own = inScenario(now, scenario);
    const button = { class: "bnw-grow", "aria-pressed": own.equals(now) };
    const assumed = own.conditions.map(({ text }) => text).join(", ");
    return html(
      "div",
      { class: "bnw-box bnw-scenario", role: "group", "aria-label": name },
      html(
        "div",
        { class: "bnw-row" },
        html("button", { ...button, ...act("page.switch", { at: first + place }) }, name),
      ),
      html("p", { class: "bnw-muted bnw-small" }, assumed || "Nothing observed"),
      !!note && html("p", {}, note),
    );
  });
  const open = now.nodes.some(({ kind }) => kind === "decision");
  const assumption = html("p", { class: "bnw-muted" }, "Open decisions are taken at their best.");
  return [
    ...pager(tab),
    comparison(now, tab, [["Now", now], ...rows]),
    ...boxes,
    ...(open ? [assumption] : []),
  ];
}
