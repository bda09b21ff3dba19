/** The panels that a page can keep up to date by itself. */

import { html } from "../dom";
import { format } from "../grid/table";
import { percent } from "../percent";
import { type Case, pinned } from "./case";
import { at, type Findings } from "./data";

export function act(op: string, args: Record<string, unknown> = {}) {
  return { type: "button", "data-op": op, "data-args": JSON.stringify(args) };
}

function bar(label: string, value: number): HTMLElement[] {
  return [
    html("span", { class: "bnw-bar-label", title: label }, label),
    html("span", { class: "bnw-bar-track" }, html("i", { style: `width:${100 * value}%` })),
    html("span", { class: "bnw-bar-value", title: value }, percent(value)),
  ];
}

function box(title: string, ...content: HTMLElement[]): HTMLElement {
  const attributes = { class: "bnw-box", role: "group", "aria-label": title };
  return html("div", attributes, html("strong", {}, title), html("div", {}, ...content));
}

function remark(now: Case, targets: number[], given: Findings): HTMLElement[] {
  const text = now.reliance(given).remark(targets);
  return text ? [html("p", { class: "bnw-muted bnw-small" }, text)] : [];
}

function problem(now: Case): HTMLElement {
  const { problem, conflict } = now.beliefs;
  const clear = (node: string) => html("button", act("workspace.clear", { node }), `Clear ${node}`);
  const buttons = html("div", { class: "bnw-row" }, ...conflict.map(clear));
  return html("div", { class: "bnw-problem", role: "alert" }, problem, buttons);
}

function stateButton(now: Case, node: number, state: number, extra: object, ...content: Node[]) {
  const { name, states } = at(now.nodes, node);
  const attributes = {
    ...act("canvas.press", { node: name, state: states[state] }),
    "aria-label": `${name} = ${states[state]}`,
    "aria-pressed": pinned(now.findings.get(node) ?? []) === state,
  };
  return html("button", { ...attributes, ...extra }, ...content);
}

export function marginals(now: Case, nodes: number[]): HTMLElement[] {
  const values = now.marginals;
  if (!values) return [problem(now)];
  const tile = (node: number) => {
    const { name, label, states } = at(now.nodes, node);
    const row = (state: string, s: number) =>
      stateButton(now, node, s, { class: "bnw-bar" }, ...bar(state, at(at(values, node), s)));
    const element = box(label || name, ...states.map(row), ...remark(now, [node], now.findings));
    element.classList.toggle("bnw-found", now.findings.has(node));
    return element;
  };
  return [html("div", { class: "bnw-tiles" }, ...nodes.map(tile))];
}

export function answer(
  now: Case,
  targets: number[],
  given: Findings,
  values: number[] | null,
): HTMLElement {
  const nodes = targets.map((node) => at(now.nodes, node));
  const conditions = now.described(given).map((finding) => finding.text);
  const sides = [nodes.map((node) => node.name), conditions].map((side) => side.join(", "));
  const title = `P(${sides.filter(Boolean).join(" | ")})`;
  if (!values) {
    const own = html("div", { class: "bnw-problem" }, "These conditions are impossible.");
    return box(title, given === now.findings ? problem(now) : own);
  }
  const labels = nodes.reduce<string[][]>(
    (rows, { states }) => rows.flatMap((row) => states.map((state) => [...row, state])),
    [[]],
  );
  const row = (states: string[], cell: number) =>
    html("div", { class: "bnw-bar" }, ...bar(states.join(", "), at(values, cell)));
  return box(title, ...labels.map(row), ...remark(now, targets, given));
}

/** A naive Bayes worksheet: the prior, each feature's likelihood, and the posterior. */
export function prediction(now: Case, target: number): HTMLElement[] {
  const classes = at(now.nodes, target).states;
  const line = (head: (Node | string)[], values: number[]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, ...head),
      ...classes.map((_, c) => html("td", {}, values.length ? format(at(values, c)) : "–")),
    );
  const feature = (node: number) => {
    const { name, states, parents } = at(now.nodes, node);
    const weights = now.findings.get(node);
    const likelihood = (row: number) =>
      now
        .row(node, parents.length ? row : 0)
        .reduce((sum, p, s) => sum + p * (weights?.[s] ?? 0), 0);
    const chosen = states[pinned(weights ?? [])];
    const option = (value: string, text: string) =>
      html("option", { value, selected: value === (chosen ?? "") ? "" : null }, text);
    const menu = html(
      "select",
      { ...act("page.choose", { node: name }), type: null, "aria-label": name },
      option("", weights && !chosen ? "uncertain" : "unknown"),
      ...states.map((state) => option(state, state)),
    );
    return line([`× ${name} `, menu], weights ? classes.map((_, c) => likelihood(c)) : []);
  };
  const features = [...now.nodes.keys()].filter((node) => node !== target);
  const head = html("tr", {}, html("td"), ...classes.map((state) => html("th", {}, state)));
  const body = html("tbody", {}, line(["Prior"], now.row(target, 0)), ...features.map(feature));
  return [
    answer(now, [target], now.findings, now.marginals?.[target] ?? null),
    html("table", { class: "bnw-table" }, html("thead", {}, head), body),
  ];
}

/** `steps` is HTML that Python has rendered and escaped. */
export function stepper(steps: string[], step: number): HTMLElement[] {
  const go = (text: string, by: number, off: boolean) =>
    html("button", { ...act("page.step", { by }), "data-repeats": "", "aria-disabled": off }, text);
  const done = step === steps.length - 1;
  const items = steps.slice(0, step + 1).map((markup, number) => {
    const item = html("li", { "data-key": number, "data-reveal": number === step ? "" : null });
    item.innerHTML = markup;
    return item;
  });
  return [
    html(
      "div",
      { class: "bnw-row bnw-stepper" },
      go("Back", -1, !step),
      go("Next", 1, done),
      go("All", steps.length, done),
      html("span", { class: "bnw-muted" }, `${step + 1} of ${steps.length}`),
    ),
    html("ol", { class: "bnw-steps" }, ...items),
  ];
}
