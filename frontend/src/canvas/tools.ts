/** The strip of tools above the stage, and the menu. */

import { html, icon, inTextField, put } from "../dom";
import { type Menu, menuButton } from "../menu";
import type { Command } from "./commands";
import type { Point } from "./data";
import type { Editor } from "./editor";
import { findField } from "./find";
import { button, type Popup } from "./popup";

const ICONS = {
  add: "M8 3v10M3 8h10",
  out: "M11 11l3.5 3.5M2 7a5 5 0 1 0 10 0A5 5 0 0 0 2 7m3 0h4",
  in: "M11 11l3.5 3.5M2 7a5 5 0 1 0 10 0A5 5 0 0 0 2 7m3 0h4M7 5v4",
};

/** Adds the commands that belong to the tools. Returns the strip and a function to refresh it. */
export function toolsOf(editor: Editor, popup: Popup, commands: Command[]) {
  const { scene } = editor;
  const { stage, camera } = scene;
  const find = findField(editor);
  /** The commands that apply now; `at` is a point in the drawing. */
  const columns = (at?: Point): Menu["columns"] => {
    const items = (column: Command["listed"]) =>
      commands.flatMap(({ label, keys: [key], action, listed }) => {
        const run = listed === column && action(at);
        return run ? { label, key, run } : [];
      });
    return [
      [editor.arc ? "This arc" : (editor.only?.title ?? "Selection"), items("selection")],
      ["Network", items("network")],
    ];
  };
  const menuAtFocus = () => {
    const { left, top } = editor.stop.getBoundingClientRect();
    popup.menu("Actions", columns(), left + 24, top + 24);
  };
  const own: [string, string[], () => void, Command["listed"]?][] = [
    ["Find a node", ["/", "Ctrl+F"], () => find.querySelector("input")?.focus()],
    ["Actions", ["M", "Shift+F10", "ContextMenu"], menuAtFocus],
    ["Shortcuts", ["?"], () => popup.help(commands), "network"],
  ];
  for (const [label, keys, run, listed] of own) {
    commands.push({ label, keys, listed, action: () => run });
  }

  const contextual = new Map<HTMLElement, Command>();
  const tool = (label: string, face: Node | string, forArcs = false) => {
    const command = commands.find((each) => each.label === label);
    if (!command) return null;
    const press = () => {
      // Buttons that come and go must not hold the focus.
      if (forArcs) editor.focus();
      const run = command.action();
      if (run) run();
    };
    const element = button(label, press, face);
    element.title = `${label} (${command.keys[0]})`;
    element.toggleAttribute("data-repeats", label.startsWith("Zoom"));
    if (forArcs) contextual.set(element, command);
    return element;
  };
  const add = tool("Add node", icon(ICONS.add));
  add?.append("Node");
  const strip = html(
    "div",
    { class: "bnw-canvas-tools", role: "group", "aria-label": "Canvas tools" },
    add,
    menuButton("Actions", columns, () => editor.focus()),
    html(
      "div",
      { class: "bnw-selection-tools" },
      tool("From the step before", "Step before", true),
      tool("From the same step", "Same step", true),
      tool("Shorter lag", "Shorter", true),
      tool("Longer lag", "Longer", true),
      tool("Reverse arc", "Reverse", true),
      tool("Delete", "Delete", true),
    ),
    find,
    tool("Zoom out", icon(ICONS.out)),
    tool("Zoom in", icon(ICONS.in)),
    tool("Fit to view", "Fit"),
  );

  stage.addEventListener("contextmenu", (event) => {
    if (inTextField(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const [card, arc] = [scene.cardOf(event), scene.arcOf(event)];
    const text = scene.notes.textOf(event);
    if (arc) editor.selectArc(arc);
    else if (text && !editor.texts.includes(text)) editor.selectText(text);
    else if (card && !editor.selected.includes(card)) editor.select([card]);
    if (card) editor.focus(card.rows[card.rowAt(event.target)]?.element ?? card.element);
    popup.menu("Actions", columns(camera.under(event)), event.clientX, event.clientY);
  });

  const refresh = () => {
    put(stage, "data-boxing", editor.boxing && "");
    for (const [element, { action }] of contextual) {
      put(element, "hidden", !(editor.arc && action()) && "");
    }
  };
  return { strip, refresh };
}
