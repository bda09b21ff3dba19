/** Every node's probabilities as bars; see panels/marginals. */

import { titleOf, titlesOf } from "../canvas/data";
import { act, html } from "../dom";
import type { Case } from "./case";
import { at, type Listed } from "./data";
import { bar, box, problem, remark, searchField, stateButton } from "./panels";
import { matches, wordsOf } from "./search";

function controls(search: string, byChange: boolean): HTMLElement {
  const field = searchField("Filter nodes", "Filter by name or state", search, {
    class: "bnw-grow",
  });
  const tick = { ...act("page.sort"), type: "checkbox", checked: byChange ? "" : null };
  const title = "From the probabilities with nothing observed";
  const sort = html("label", { title }, html("input", tick), " Sort by change");
  return html("div", { class: "bnw-row" }, field, sort);
}

export function marginals(now: Case, tab: Listed, search: string): HTMLElement[] {
  const values = now.marginals;
  if (!values) return [problem(now)];
  const priors = now.assumes ? now.priors : null;
  const known = (node: number) => now.findings.has(node) || now.forced.has(node);
  const tile = (node: number) => {
    const data = at(now.nodes, node);
    const row = (title: string, s: number) => {
      const content = bar(title, at(at(values, node), s), priors?.[node]?.[s]);
      return stateButton(now, "canvas.press", node, s, { class: "bnw-bar" }, ...content);
    };
    const element = box(titleOf(data), ...titlesOf(data).map(row), ...remark(now, [node]));
    element.classList.toggle("bnw-found", known(node));
    element.toggleAttribute("data-forced", now.forced.has(node));
    element.dataset.key = data.name;
    return element;
  };
  const nodes = tab.nodes.filter((node) => matches(at(now.nodes, node), wordsOf(search)));
  if (tab.byChange && priors) {
    const moved = values.map((own, node) =>
      Math.round(1e10 * Math.max(...own.map((p, s) => Math.abs(p - at(at(priors, node), s))))),
    );
    nodes.sort((a, b) => Number(known(a)) - Number(known(b)) || at(moved, b) - at(moved, a));
  }
  const assumed = now.conditions.map(({ text }) => text).join(", ");
  const none = !nodes.length && html("p", { class: "bnw-muted" }, "No node matches.");
  return [
    ...(tab.searchable ? [controls(search, tab.byChange)] : []),
    html("div", { class: "bnw-tiles", "data-key": "tiles" }, ...nodes.map(tile), none),
    html("p", { class: "bnw-footing" }, assumed ? `Given ${assumed}.` : "With nothing observed."),
  ];
}
