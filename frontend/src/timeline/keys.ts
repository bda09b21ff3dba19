/** The timeline's keys, its menus of states, and clicks on its charts. */

import { closest } from "../dom";
import type { Host } from "../host";
import type { Observed } from "./data";

const CELL = ".bnw-timeline-cells > button";

const rowOf = (cell: Element) => cell.closest("[data-node]") as HTMLElement;
const nodeOf = (cell: Element): Pick<Observed, "name" | "states" | "titles"> =>
  JSON.parse(rowOf(cell).dataset.node ?? "");
const focusChosen = (row?: Element | null) =>
  row?.querySelector<HTMLElement>("[aria-current]")?.focus();

/** The state that a key stands for: by its name, its initial if no other has that, or its place. */
function stateFor(key: string, titles: string[]): number {
  const folded = titles.map((title) => title.toLowerCase());
  if (folded.includes(key)) return folded.indexOf(key);
  const fitting = [...folded.keys()].filter((at) => folded[at]?.startsWith(key));
  return fitting.length === 1 ? (fitting[0] ?? -1) : Number(key) - 1;
}

export function wireTimeline(panel: HTMLElement, host: Host): void {
  // The focus follows the chosen step along its row.
  host.watch("panel", () => {
    const cell = panel.querySelector(`${CELL}:focus:not([aria-current])`);
    if (cell) focusChosen(rowOf(cell));
  });

  panel.addEventListener("click", async (event) => {
    const chart = closest<SVGElement>(event, ".bnw-timeline-chart > svg");
    if (chart) {
      const { left, width } = chart.getBoundingClientRect();
      const at = Math.floor(((event.clientX - left) / width) * Number(chart.dataset.span));
      host.send("timeline.go", { value: Number(chart.dataset.start) + at });
      focusChosen(rowOf(chart));
    }
    const cell = closest(event, `${CELL}[aria-haspopup]`);
    if (!cell) return;
    await host.send("timeline.go", { value: Number(cell.dataset.step) });
    const menu = rowOf(cell).lastElementChild as HTMLElement;
    menu.style.left = `${cell.offsetLeft}px`;
    menu.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
  });

  // The list gives the focus back to its menu, which nobody can see.
  panel.addEventListener("focusin", (event) => {
    const menu = closest(event, "[data-node] > select");
    if (menu) focusChosen(rowOf(menu));
  });

  panel.addEventListener("keydown", (event) => {
    const cell = closest(event, CELL);
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    const { name: node, states, titles } = nodeOf(cell);
    const [key, span] = [event.key.toLowerCase(), cell.parentElement?.childElementCount ?? 1];
    const far = 1e9;
    const by = {
      arrowleft: -1,
      arrowright: 1,
      pageup: -span,
      pagedown: span,
      home: -far,
      end: far,
    }[key];
    const value = key.length === 1 ? states[stateFor(key, titles)] : undefined;
    if (by) host.send("timeline.move", { by });
    else if (value) host.send("timeline.observe", { node, value, by: 1 });
    else if (key === "delete") host.send("timeline.observe", { node, value: "" });
    else if (key === "backspace") host.send("timeline.observe", { node, value: "", by: -1 });
    else if (key === "arrowup") focusChosen(rowOf(cell).previousElementSibling);
    else if (key === "arrowdown") focusChosen(rowOf(cell).nextElementSibling);
    else return;
    event.preventDefault();
  });
}
