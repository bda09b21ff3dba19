/** The panels that a page can keep up to date by itself. */

import { type Finding, titleOf, titlesOf } from "../canvas/data";
import { act, html } from "../dom";
import { stateText } from "../grid/table";
import { percent } from "../percent";
import { type Case, pinned } from "./case";
import { conflictOf } from "./conflict";
import { at } from "./data";
import { probabilityText } from "./wording";

export function bar(label: string, value: number, prior?: number): HTMLElement[] {
  const mark =
    prior !== undefined &&
    html("b", { style: `left:${100 * prior}%`, title: `Without evidence: ${percent(prior)}` });
  return [
    html("span", { class: "bnw-bar-label", title: label }, label),
    html("span", { class: "bnw-bar-track" }, html("i", { style: `width:${100 * value}%` }), mark),
    html("span", { class: "bnw-bar-value", title: value }, percent(value)),
  ];
}

export function box(title: string, ...content: HTMLElement[]): HTMLElement {
  const attributes = { class: "bnw-box", role: "group", "aria-label": title };
  return html("div", attributes, html("strong", {}, title), html("div", {}, ...content));
}

export function remark(now: Case, targets: number[]): HTMLElement[] {
  const text = now.reliance.remark(targets);
  return text ? [html("p", { class: "bnw-remark" }, text)] : [];
}

export function problem(now: Case, clearable = true): HTMLElement {
  const { problem, culprits, choose: { node, options = [] } = {} } = conflictOf(now);
  const chosen = (state: string) => {
    const own = at(now.nodes, now.place(node ?? ""));
    return stateText(titleOf(own), titlesOf(own)[own.states.indexOf(state)]);
  };
  const choose = (state: string) =>
    html("button", act("workspace.observe", { node, state }), `Choose ${chosen(state)}`);
  const clear = ({ node, text }: Finding) =>
    html("button", act("workspace.clear", { node }), `Clear ${text}`);
  const buttons =
    clearable && html("div", { class: "bnw-row" }, ...options.map(choose), ...culprits.map(clear));
  return html("div", { class: "bnw-problem", role: "alert" }, problem, buttons);
}

export function stateButton(
  now: Case,
  op: string,
  node: number,
  state: number,
  extra: object,
  ...content: (Node | string)[]
): HTMLElement {
  const { name, states } = at(now.nodes, node);
  const attributes = {
    ...act(op, { node: name, state: states[state] }),
    "data-alt-op": "workspace.rule_out",
    "aria-label": `${name} = ${states[state]}`,
    "aria-pressed": pinned(now.findings.get(node) ?? []) === state,
  };
  return html("button", { ...attributes, ...extra }, ...content);
}

export function searchField(label: string, placeholder: string, value: string, extra: object) {
  const live = { ...act("page.search"), type: "search", "data-live": "", spellcheck: "false" };
  return html("input", { ...live, "aria-label": label, placeholder, value, ...extra });
}

/** A query that `follows` the page's conditions can clear them; one with its own cannot. */
export function answer(
  now: Case,
  targets: number[],
  values: number[] | null,
  follows = true,
): HTMLElement {
  const nodes = targets.map((node) => at(now.nodes, node));
  const title = now.title(targets);
  if (!values) return box(title, problem(now, follows));
  const labels = nodes.reduce<string[][]>(
    (rows, node) => rows.flatMap((row) => titlesOf(node).map((state) => [...row, state])),
    [[]],
  );
  const row = (states: string[], cell: number) =>
    html("div", { class: "bnw-bar" }, ...bar(states.join(", "), at(values, cell)));
  return box(title, ...labels.map(row), ...remark(now, targets));
}

/** A naive Bayes worksheet: the prior, each feature's likelihood, and the posterior. */
export function prediction(now: Case, target: number): HTMLElement[] {
  const classes = titlesOf(at(now.nodes, target));
  const line = (head: (Node | string)[], values: number[]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, ...head),
      ...classes.map((_, c) =>
        html("td", {}, values.length ? probabilityText(at(values, c)) : "–"),
      ),
    );
  const feature = (node: number) => {
    const { name, states, parents, numeric } = at(now.nodes, node);
    const weights = now.findings.get(node);
    const likelihood = (row: number) =>
      now
        .row(node, parents.length ? row : 0, now.world)
        .reduce((sum, p, s) => sum + p * (weights?.[s] ?? 0), 0);
    const chosen = states[pinned(weights ?? [])];
    const option = (value: string, text: string) =>
      html("option", { value, selected: value === (chosen ?? "") ? "" : null }, text);
    const choose = { ...act("page.choose", { node: name }), type: null };
    const number = {
      inputmode: "decimal",
      placeholder: "number",
      "data-clears": "",
      "data-prefix": "=",
    };
    const field = html("input", { ...choose, ...number, "aria-label": `${name} as a number` });
    const menu = html(
      "select",
      { ...choose, class: "bnw-select", "aria-label": name, "data-numeric": numeric ? "" : null },
      option("", weights && !chosen ? "uncertain" : "unknown"),
      ...titlesOf(at(now.nodes, node)).map((title, s) => option(at(states, s), title)),
    );
    const picker = html("span", { class: "bnw-state-picker" }, menu, !!numeric && field);
    return line(
      [`× ${titleOf(at(now.nodes, node))} `, picker],
      weights ? classes.map((_, c) => likelihood(c)) : [],
    );
  };
  const features = [...now.nodes.keys()].filter((node) => node !== target);
  const head = html("tr", {}, html("td"), ...classes.map((state) => html("th", {}, state)));
  const body = html(
    "tbody",
    {},
    line(["Prior"], now.row(target, 0, now.world)),
    ...features.map(feature),
  );
  return [
    answer(now, [target], now.marginals?.[target] ?? null),
    html("table", { class: "bnw-table" }, html("thead", {}, head), body),
  ];
}

function stepButtons(step: number, count: number, last: string): HTMLElement {
  const go = (text: string, by: number, off: boolean) =>
    html("button", { ...act("page.step", { by }), "data-repeats": "", "aria-disabled": off }, text);
  const done = step === count - 1;
  return html(
    "div",
    { class: "bnw-row bnw-stepper" },
    go("Back", -1, !step),
    go("Next", 1, done),
    go(last, count, done),
    html("span", { class: "bnw-muted" }, `${step + 1} of ${count}`),
  );
}

/** `steps` is HTML that Python has rendered and escaped. */
export function stepper(steps: string[], step: number): HTMLElement[] {
  const items = steps.slice(0, step + 1).map((markup, number) => {
    const item = html("li", { "data-key": number, "data-reveal": number === step ? "" : null });
    item.innerHTML = markup;
    return item;
  });
  const list = html("ol", { class: "bnw-steps" }, ...items);
  return [stepButtons(step, steps.length, "All"), besideItsTree(list, step)];
}

/** A decision tree stays in view, and takes each value as the working reaches it. */
function besideItsTree(list: HTMLElement, step: number): HTMLElement {
  const tree = list.querySelector<HTMLElement>('[aria-label="Decision tree"]');
  if (!tree) return list;
  for (const part of tree.querySelectorAll<SVGElement>("[data-step]"))
    part.classList.toggle("bnw-pending", Number(part.dataset.step) > step);
  return html("div", { class: "bnw-rolling-back" }, tree, list);
}

/** A sampler's steps, one at a time. There are none while the page differs from its export. */
export function draws(steps: string[], step: number): HTMLElement[] {
  if (!steps.length) {
    const text = "These samples were drawn for the evidence and tables that the page began with.";
    const back = html("button", act("page.reset"), "Go back to those");
    return [html("p", {}, text), html("div", { class: "bnw-row" }, back)];
  }
  const shown = html("div");
  shown.innerHTML = at(steps, step);
  return [stepButtons(step, steps.length, "End"), shown];
}
