/** The one dialog that is open over the stage, and menus. */

import { html } from "../dom";
import { type Menu, showMenu } from "../menu";
import type { Command } from "./commands";
import type { Editor } from "./editor";

export function button(label: string, run: () => unknown, face?: Node | string): HTMLButtonElement {
  const named = face ? { class: "bnw-tool", "aria-label": label, title: label } : {};
  const element = html("button", { type: "button", ...named }, face ?? label);
  element.addEventListener("click", () => run());
  return element;
}

const GESTURES: [how: string, what: string, edits?: boolean][] = [
  ["Click a state", "Observe or clear"],
  ["Alt-click a state", "Rule out"],
  ["Ctrl-click a state", "Intervene"],
  ["Click a chip", "Show its states"],
  ["/ name state Enter", "Observe by typing"],
  ["Double-click", "Add or rename a node", true],
  ["Drag a card's dot", "Draw an arc", true],
  ["Drag the dot to its own card", "Draw an arc over time", true],
  ["Shift-click or -drag", "Select several"],
  ["Arrows", "Go to a card"],
  ["Ctrl+Arrows, Space", "Add to the selection"],
  ["Shift+Arrows", "Move cards", true],
  ["Alt+Shift+Arrows", "Resize a text box", true],
  ["Ctrl+Shift+Arrows", "Pan"],
  ["Enter", "Into states; observe"],
  ["1 to 9", "Observe that state"],
  ["Ctrl+K", "Ask a question, in the explorer", true],
  ["Escape", "Back or cancel"],
];

export class Popup {
  /** Called after the graph is redrawn, for as long as the popup is open. */
  refresh = () => {};
  private element: HTMLElement | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly frame: HTMLElement,
  ) {
    frame.addEventListener("pointerdown", ({ target }) => {
      if (!this.element?.contains(target as Node)) this.close();
    });
  }

  close(): void {
    const { element } = this;
    [this.element, this.refresh] = [undefined, () => {}];
    // Moving the focus first also commits whatever was being typed.
    if (element?.matches(":focus-within")) this.editor.focus();
    element?.remove();
  }

  private open(element: HTMLElement): void {
    this.close();
    this.element = element;
    element.tabIndex = -1;
    element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    this.frame.append(element);
    const first = element.querySelector<HTMLInputElement>("[data-first]");
    (first ?? element).focus({ preventScroll: true });
    first?.select?.();
  }

  dialog(title: string, ...content: Node[]): HTMLElement {
    const close = button("Close", () => this.close(), "×");
    const heading = html("div", { class: "bnw-heading" }, html("h3", {}, title), close);
    const attributes = { class: "bnw-popup bnw-dialog", role: "dialog", "aria-label": title };
    const element = html("div", attributes, heading, ...content);
    this.open(element);
    return element;
  }

  /** A dialog about a card stands on the side of the stage that the card is not on. */
  beside(card: Element, title: string, ...content: Node[]): HTMLElement {
    const element = this.dialog(title, ...content);
    const [own, frame] = [card.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    element.toggleAttribute("data-left", own.left - frame.left > frame.right - own.right);
    return element;
  }

  /** A menu at a point of the window. */
  menu(label: string, columns: Menu["columns"], x: number, y: number): void {
    this.close();
    showMenu(this.frame, { label, columns, leave: () => this.editor.focus() }, x, y);
  }

  help(commands: Command[]): void {
    const rows = [
      ...GESTURES.filter(([, , edits]) => !edits || this.editor.host.live),
      ...commands.map(({ keys: [key = ""], label }) => [key, label.replace("…", "")] as const),
    ];
    const items = rows
      .filter(([how]) => how)
      .map(([how, what]) => html("li", {}, what, " ", html("kbd", {}, how)));
    this.dialog("Shortcuts", html("ul", { tabindex: 0 }, ...items)).classList.add("bnw-shortcuts");
  }
}
