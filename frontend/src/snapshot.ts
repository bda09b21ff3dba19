/** The live widget's part in keeping its saved output; see views/snapshots/saved_outputs.py. */

import { html } from "./dom";
import type { Model } from "./kernel";

interface Snapshot {
  /** The class of the outputs that hold it. */
  key: string;
  /** The width in pixels at which it draws the panel. */
  width: number;
}

/** Hide the snapshot for as long as this view exists, but not in a copy of the notebook. */
export function hideSnapshot(model: Model, el: HTMLElement, signal: AbortSignal): void {
  const rule = `.${(model.get("_snapshot") as Snapshot).key} { display: none }`;
  const style = el.appendChild(html("style", {}, rule));
  const placed = new ResizeObserver(() => {
    if (!el.isConnected) return;
    const notebook = el.closest(".jp-NotebookPanel")?.id;
    if (notebook) style.textContent = `#${CSS.escape(notebook)} ${rule}`;
    placed.disconnect();
  });
  placed.observe(el);
  signal.addEventListener("abort", () => {
    placed.disconnect();
    style.remove();
  });
}

/** What holds a state that Python never hears of, such as the answer to a quiz. */
const SWITCHES = ".bnw-panel :is(input[type=radio], details)";
const stateOf = (element: Element) => (element.matches("details") ? "open" : "checked");
const measured = new WeakMap<HTMLElement, [inputs: string, height: number]>();

export function onSwitch(root: HTMLElement, changed: () => void): void {
  for (const type of ["change", "toggle"]) {
    root.addEventListener(type, (e) => (e.target as Element).matches(SWITCHES) && changed(), true);
  }
}

/** The panel's switches, and its height in the snapshot: an image cannot find that for itself. */
export function seenPanel(model: Model, root: HTMLElement): object | undefined {
  const part = model.get("_panel") as string;
  if (part === "null") return undefined;
  const switches = Array.from(root.querySelectorAll(SWITCHES), (each) =>
    each.matches(":checked, [open]"),
  );
  const inputs = `${switches}${part}`;
  if (measured.get(root)?.[0] !== inputs) {
    const panel = html("div", { class: "bnw-panel" });
    panel.innerHTML = JSON.parse(part);
    panel.querySelectorAll(SWITCHES).forEach((each, at) => {
      each.toggleAttribute(stateOf(each), !!switches[at]);
    });
    const { width } = model.get("_snapshot") as Snapshot;
    const style = `position: fixed; visibility: hidden; width: ${width}px; min-height: 0`;
    // A form, so that its radio buttons do not unset the live ones.
    const frame = html("form", { class: "bnw bnw-snapshot", style }, panel);
    measured.set(root, [inputs, document.body.appendChild(frame).offsetHeight]);
    frame.remove();
  }
  return { height: measured.get(root)?.[1], switches };
}

interface Output {
  data: Record<string, unknown>;
  metadata: { bnwidgets?: { display_id: string } };
}

type OnMessage = (
  kernel: unknown,
  message: { header: { msg_type: string }; content: Output },
) => void;

/** Shared, since each widget loads this module anew. */
const FOLLOWED: unique symbol = Symbol.for("bnwidgets.snapshots");

/** What JupyterLab and Notebook 7 let a widget see of its notebook. */
interface Context {
  [FOLLOWED]?: true;
  sessionContext?: { iopubMessage: { connect(slot: OnMessage): void } };
  model: {
    cells: Iterable<{
      outputs?: { length: number; get(at: number): Output; set(at: number, output: object): void };
    }>;
  };
}

/** JupyterLab forgets display ids when the page reloads, so then the updates are applied here. */
export function keepSnapshotsSaved(model: Model): void {
  const context = (model.widget_manager as { context?: Context } | undefined)?.context;
  if (!context || context[FOLLOWED]) return;
  context[FOLLOWED] = true;
  context.sessionContext?.iopubMessage.connect((_, { header, content: { data, metadata } }) => {
    const id = header.msg_type === "update_display_data" && metadata?.bnwidgets?.display_id;
    if (!id) return;
    for (const { outputs } of context.model.cells) {
      for (let at = 0; outputs && at < outputs.length; at++) {
        const old = outputs.get(at);
        if (old.metadata.bnwidgets?.display_id !== id) continue;
        if (old.data["text/html"] === data["text/html"]) continue;
        outputs.set(at, { output_type: "display_data", data, metadata });
      }
    }
  });
}
