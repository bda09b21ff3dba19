/** Seeing beside doing, as panels/intervention/intervention.html shows them. */

import { titleOf, titlesOf } from "../canvas/data";
import { html } from "../dom";
import { percent } from "../percent";
import { type Case, pinned } from "./case";
import { at, type Doing, type Forced } from "./data";
import { problem, remark } from "./panels";

/** What is set; or else the page's first intervention, in whatever state it is now seen in. */
function supposed(now: Case, { trial }: Doing): Forced {
  if (now.forced.size) return now.forced;
  return new Map(
    trial.map(([node, weights]) => {
      const seen = pinned(now.findings.get(node) ?? []);
      return [node, seen < 0 ? weights : weights.map((_, state) => Number(state === seen))];
    }),
  );
}

function cell(p: number | undefined): HTMLElement {
  if (p === undefined) return html("td", {}, "undefined");
  const bar = html("span", { class: "bnw-bar-track" }, html("i", { style: `width:${100 * p}%` }));
  return html("td", {}, percent(p), bar);
}

function conclusion([neither, seeing, doing]: (number[] | undefined)[]): string {
  if (!neither || !seeing || !doing)
    return "A column is undefined where its conditions have probability 0.";
  return seeing.every((p, s) => Math.abs(p - at(doing, s)) <= 1e-10 * Math.max(p, at(doing, s)))
    ? "Here seeing and doing agree."
    : "They differ, because seeing also tells about the causes of what was seen, and doing does not.";
}

export function seeingAndDoing(now: Case, asked: Doing): HTMLElement[] {
  const { target } = asked;
  const set = supposed(now, asked);
  const given = new Map([...now.findings].filter(([node]) => !set.has(node)));
  const columns = Object.entries({
    Neither: now.under(given),
    Seeing: now.under(new Map([...given, ...set])),
    Doing: now.under(given, set),
  });
  const values = columns.map(([, column]) => column.marginals?.[target]);
  if (!values.some(Boolean)) return [problem(now)];
  const node = at(now.nodes, target);
  const head = html(
    "tr",
    {},
    html("th", { class: "bnw-name" }, titleOf(node)),
    ...columns.map(([heading]) => html("th", {}, heading)),
  );
  const rows = titlesOf(node).map((title, state) =>
    html("tr", {}, html("th", { scope: "row" }, title), ...values.map((of) => cell(of?.[state]))),
  );
  const meanings = columns.flatMap(([heading, column], place) => [
    html("p", {}, html("b", {}, heading), ` is ${column.title([target])}.`),
    ...(values[place] ? remark(column, [target]) : []),
  ]);
  return [
    html(
      "table",
      { class: "bnw-table bnw-wrapped bnw-compare" },
      html("thead", {}, head),
      html("tbody", {}, ...rows),
    ),
    html("div", {}, ...meanings),
    html("p", {}, conclusion(values)),
  ];
}
