/** The frame's part in gestures on Cytoscape, which lies beside it as a widget of its own. */

import { closest } from "./dom";
import type { Host } from "./host";

export function wireCytoscape(root: HTMLElement, host: Host): void {
  function before(type: string, action: (graph: HTMLElement) => void): void {
    const listener = (event: Event) => {
      const graph = closest(event, ".bnw-cytoscape > .custom-widget");
      if (graph?.parentElement?.contains(root)) action(graph);
    };
    addEventListener(type, listener, { capture: true, passive: true, signal: host.signal });
  }

  // It measures its place on the page again after a scroll, but not when what is above it grows.
  for (const type of ["pointerdown", "wheel"]) {
    before(type, (graph) => graph.dispatchEvent(new Event("scroll")));
  }
  // It takes no keys, so a click on it leaves the focus in the frame.
  before("pointerup", () => {
    root.querySelector<HTMLElement>(".bnw-cy-choice")?.focus({ preventScroll: true });
  });
}
