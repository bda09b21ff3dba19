/** What decision and utility cards show in place of probabilities; see drawing/faces.py. */

import { html, put } from "../dom";
import { utilityText } from "../moments";
import type { Finding, NodeData, Outlook } from "./data";
import type { Row } from "./row";

/** Each option's expected utility, as a bar from 0, and below them what the numbers are. */
export function paintWorth(
  node: NodeData,
  rows: Row[],
  foot: HTMLElement,
  outlook: Outlook | undefined,
  finding: Finding | undefined,
): void {
  const worth = outlook?.nodes.find((each) => each.node === node.name);
  const { values = [], best = [] } = worth ?? {};
  // A policy may differ from one option only where it is never reached.
  const total = outlook?.total ?? 0;
  const matched = values.some((u) => u !== null && Math.abs(u - total) <= 1e-9 * Math.abs(total));
  const conditions = (!matched && worth?.conditions) || [];
  const ends = [0, ...values.map((value) => value ?? 0)];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const place = (value: number) => (value - low) / (high - low || 1);
  rows.forEach((row, at) => {
    const value = values[at];
    const [from, to] = [place(Math.min(value ?? 0, 0)), place(Math.max(value ?? 0, 0))];
    const starred = best[at] && !conditions.length;
    const figure = value === undefined ? "–" : utilityText(value);
    row.paintWorth(figure, [from, to], starred ? "best" : "", finding, finding?.weights[at] ?? 1);
    put(row.element, "data-loss", (value ?? 0) < 0 && "");
    put(row.element, "data-best", !!starred && "");
  });

  let [words, figure] = [values.length ? "expected utilities" : "", ""];
  if (node.kind !== "decision") {
    words = node.kind === "sum" ? "sum" : "expected";
    figure = values[0] === undefined ? "–" : utilityText(values[0]);
  } else if (outlook && conditions.length) {
    [words, figure] = [`best, by ${conditions.join(", ")}`, utilityText(outlook.total)];
  } else if (outlook && !worth) words = "no utility yet";
  put(foot, "data-best", conditions.length > 0 && "");
  put(
    foot,
    "title",
    conditions.length > 0 &&
      `Each option above is what always taking it is worth. Choosing by ${conditions.join(", ")} does best.`,
  );
  if (foot.textContent === `${words} ${figure}`) return;
  foot.replaceChildren(html("span", {}, words), " ", html("b", {}, figure));
}
