/** Lists marked `data-sort`: dragging a row, or the arrow keys, asks Python to move it. */

import { closest, track } from "./dom";
import type { Host } from "./host";

export function wireSortables(root: HTMLElement, host: Host): void {
  const rowOf = (event: Event) => closest(event, "[data-sort] > li");
  const rows = (row: HTMLElement) => [...(row.parentElement?.children ?? [])];
  const request = (row: HTMLElement, to: number) =>
    [row.parentElement?.dataset.sort ?? "", { item: row.dataset.key, to }] as const;

  root.addEventListener("pointerdown", (down) => {
    const row = rowOf(down);
    if (!row || down.button) return;
    let place = rows(row).indexOf(row);
    track(down, ({ clientY }) => {
      // Rows are equally high, so the slots stay put while their contents change places.
      const above = rows(row).filter((other) => other.getBoundingClientRect().top <= clientY);
      const to = Math.max(above.length - 1, 0);
      if (to !== place && row.isConnected) host.sendLatest(...request(row, to));
      place = to;
    });
  });

  root.addEventListener("keydown", async (event) => {
    const row = rowOf(event);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!row || !step) return;
    event.preventDefault();
    // Count from where earlier presses are taking the row, if their answers are still to come.
    const from = heading.get(row) ?? rows(row).indexOf(row);
    const to = Math.min(Math.max(from + step, 0), rows(row).length - 1);
    heading.set(row, to);
    await host.send(...request(row, to));
    row.scrollIntoView({ block: "nearest" });
    if (heading.get(row) === to) heading.delete(row);
  });
}

const heading = new WeakMap<HTMLElement, number>();
