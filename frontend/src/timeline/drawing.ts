/** The timeline, drawn into a panel's `data-timeline` before that is shown. */

import { act, html } from "../dom";
import { percent } from "../percent";
import { chartOf, keyOf } from "./chart";
import type { Problem, Row, TimeWindow } from "./data";

/** With more states, a cell opens a menu, since clicking through them would be slow. */
const MOST_CYCLED = 3;
const DENSE = 30;

const count = (number: number) => number.toLocaleString("en");
const sends = (op: string, args = {}) => ({ ...act(op, args), type: null });

function place({ step, steps, span }: TimeWindow): HTMLElement {
  const zoom = (sign: string, label: string, to: number, off: boolean) => {
    const named = { "aria-label": label, title: label, "aria-disabled": off, "data-repeats": "" };
    return html("button", { ...act("timeline.zoom", { span: to }), ...named }, sign);
  };
  const go = { ...sends("timeline.go"), value: step };
  return html(
    "div",
    { class: "bnw-row bnw-timeline-place", "data-key": "place" },
    html(
      "label",
      {},
      "Go to ",
      html("input", { ...go, inputmode: "numeric", "aria-label": "Go to step" }),
    ),
    html("input", { ...go, type: "range", max: steps - 1, "aria-label": "Chosen step" }),
    zoom("−", "Show more steps", 2 * span, span === steps),
    zoom("+", "Show fewer steps", Math.ceil(span / 2), span <= 6),
  );
}

function ruler({ start, span, step }: TimeWindow): HTMLElement {
  const room = (span * String(start + span).length) / 32;
  const every = [1, 2, 5, 10, 20, 50].find((gap) => gap >= room) ?? 100;
  const steps = Array.from({ length: span }, (_, at) => {
    const own = start + at;
    const numbered = own === step || (own % every === 0 && Math.abs(own - step) >= room);
    const state = { "aria-label": `Step ${own}`, "aria-pressed": own === step, tabindex: -1 };
    return html(
      "button",
      { ...act("timeline.go", { value: own }), ...state },
      numbered && `${own}`,
    );
  });
  return html(
    "div",
    { class: "bnw-timeline-line bnw-timeline-ruler", "data-key": "ruler" },
    ...steps,
  );
}

function menu(
  attributes: object,
  row: Row,
  blank: string | false,
  chosen: number | string,
): HTMLElement {
  const option = (value: string, text: string, at: number) =>
    html("option", { value, selected: at === chosen ? "" : null }, text);
  const states = row.states.map((state, at) => option(state, row.titles[at] ?? state, at));
  return html(
    "select",
    { class: "bnw-select", ...attributes },
    typeof chosen === "string" && html("option", { hidden: "" }, chosen),
    blank && option("", blank, -1),
    ...states,
  );
}

function heading({ step, observed }: TimeWindow, row: Row): HTMLElement {
  const name = html("strong", { title: row.title }, row.title, row.static && " (static)");
  if (!("now" in row)) return html("header", {}, name);
  const [state, filtered, smoothed] = row.now;
  const plot = {
    ...sends("timeline.plot", { node: row.name }),
    "aria-label": `State of ${row.name} to draw`,
  };
  const number = (kind: string, p: number, word = kind) =>
    html("span", { class: `bnw-${kind}`, title: `At step ${step}, ${word}` }, percent(p));
  const numbers =
    step < observed
      ? [number("filtered", filtered), " filtered, ", number("smoothed", smoothed), " smoothed"]
      : [number("filtered", filtered, "predicted"), " predicted"];
  return html(
    "header",
    {},
    name,
    menu(plot, row, row.shades && "all", row.plotted),
    html("span", {}, row.plotted < 0 && `${row.titles[state]}: `, ...numbers),
  );
}

function cell(view: TimeWindow, row: Row, at: number): HTMLElement {
  const [step, seen, node] = [view.start + at, row.seen[at] ?? null, row.name];
  // Among observations, a guess would pass for one of them.
  const path = "likeliest" in row && row.seen.every((each) => each === null) ? row.likeliest : [];
  const likeliest = row.titles[path[at] ?? -1];
  const forced = row.titles[row.forced ?? -1];
  const state = typeof seen === "number" ? row.titles[seen] : seen;
  const rest = forced
    ? `set to ${forced}`
    : `not observed${likeliest ? `, ${likeliest} on the likeliest path` : ""}`;
  const label = `${node} at step ${step}: ${state ?? rest}`;
  const clashes = view.problem?.step === step && view.problem.findings.some(([n]) => n === node);
  const drawn = typeof seen === "number" ? seen : path[at];
  const level = drawn === undefined ? 0 : 100 - (80 * drawn) / Math.max(row.states.length - 1, 1);
  const opens = row.states.length > MOST_CYCLED;
  return html(
    "button",
    {
      ...(opens
        ? { type: "button", "aria-haspopup": "listbox" }
        : act("timeline.cycle", { node, step })),
      "data-step": step,
      style: `--bnw-level:${level}%`,
      "data-repeats": "",
      "data-seen": seen === null ? null : "",
      "aria-label": label,
      "aria-current": step === view.step ? "step" : null,
      "aria-invalid": clashes || null,
      title: label,
      tabindex: step === view.step ? 0 : -1,
    },
    typeof seen === "string" ? "≈" : (state ?? (forced ? `do ${forced}` : likeliest) ?? ""),
  );
}

function node(view: TimeWindow, row: Row): HTMLElement {
  const { name, states, titles } = row;
  const keys = { "data-node": JSON.stringify({ name, states, titles }) };
  const hidden = {
    ...sends("timeline.observe", { node: name }),
    "aria-label": `Observe ${name}`,
    tabindex: -1,
  };
  return html(
    "div",
    {
      class: "bnw-timeline-node",
      role: "group",
      "aria-label": name,
      "data-key": `node ${name}`,
      ...keys,
    },
    heading(view, row),
    chartOf(view, row),
    html(
      "div",
      { class: "bnw-timeline-line bnw-timeline-cells" },
      ...row.seen.map((_, at) => cell(view, row, at)),
    ),
    states.length > MOST_CYCLED &&
      menu(hidden, row, "not observed", row.seen[view.step - view.start] ?? -1),
  );
}

function problem({ text, step, findings }: Problem, shown: number): HTMLElement {
  const button = (label: string, op: string, args = {}) => html("button", act(op, args), label);
  const clears = findings.map(([node, text]) =>
    button(`Clear ${text}`, "workspace.clear_step", { step, node }),
  );
  const buttons =
    step === null
      ? []
      : [
          ...clears,
          clears.length > 1 &&
            button(`Clear step ${count(step)}`, "workspace.clear_step", { step }),
          step !== shown && button(`Go to step ${count(step)}`, "timeline.go", { value: step }),
        ];
  const attributes = {
    class: "bnw-problem",
    role: "alert",
    "data-key": "problem",
  };
  return html(
    "div",
    attributes,
    html(
      "p",
      { title: text },
      step === null ? text : `What is observed at step ${count(step)} is impossible.`,
    ),
    html("div", { class: "bnw-row" }, ...buttons),
  );
}

function footing({ observed, logLikelihood = 0, remark = "" }: TimeWindow): HTMLElement {
  const text = observed
    ? `Log-likelihood ${logLikelihood.toFixed(4).replace("-", "−")}. Cells in italics follow the likeliest path.`
    : "Click a cell to observe it, or type the first letters of states along a row.";
  return html("p", { class: "bnw-timeline-key" }, text, " ", html("i", {}, remark));
}

export function drawTimeline(parsed: ParentNode): void {
  const home = parsed.querySelector<HTMLElement>("[data-timeline]");
  if (!home) return;
  const view: TimeWindow = JSON.parse(home.dataset.timeline ?? "");
  home.removeAttribute("data-timeline");
  home.style.setProperty("--bnw-span", String(view.span));
  home.style.setProperty("--bnw-charts", String(view.rows.length));
  home.classList.toggle("bnw-timeline-dense", view.span > DENSE);
  home.replaceChildren(
    ...(view.steps > Math.min(view.span, 12) ? [place(view)] : []),
    keyOf(),
    ruler(view),
    ...view.rows.map((row) => node(view, row)),
    view.problem ? problem(view.problem, view.step) : footing(view),
  );
}
