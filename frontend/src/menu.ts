/** A menu of things to do, over everything else, and the button that opens one. */

import { html, icon, isFocused } from "./dom";

export interface Item {
  label: string;
  run: () => unknown;
  /** Its key, shown beside it. */
  key?: string;
  /** What it does, shown below it. */
  hint?: string;
}

export interface Menu {
  label: string;
  /** Side by side, each under its heading. Empty ones are left out. */
  columns: [heading: string, items: Item[]][];
  /** Takes the focus as the menu closes. */
  leave: () => void;
}

/** Open a menu at a point of the window. It lies in `owner`, for its styles and its keys. */
export function showMenu(owner: Element, menu: Menu, x: number, y: number, opener?: Element) {
  const closing = new AbortController();
  const close = () => {
    if (closing.signal.aborted) return;
    closing.abort();
    if (element.matches(":focus-within")) menu.leave();
    if (opener) opener.ariaExpanded = "false";
    element.remove();
  };
  const entry = ({ label, run, key, hint }: Item) => {
    const item = html(
      "button",
      { type: "button", role: "menuitem", "aria-description": hint },
      label,
      !!key && html("kbd", { "aria-hidden": true }, key),
      !!hint && html("small", { "aria-hidden": true }, hint),
    );
    item.addEventListener("click", () => {
      close();
      run();
    });
    return item;
  };
  const columns = menu.columns
    .filter(([, items]) => items.length)
    .map(([heading, items]) =>
      html(
        "div",
        { role: "group", "aria-label": heading || null },
        !!heading && html("b", { "aria-hidden": true }, heading),
        ...items.map(entry),
      ),
    );
  const attributes = { class: "bnw-menu", role: "menu", popover: "manual", tabindex: -1 };
  const element = html("div", { ...attributes, "aria-label": menu.label }, ...columns);
  const items = [...element.querySelectorAll("button")];

  element.addEventListener("keydown", (event) => {
    const { key } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) items.at((items.findIndex(isFocused) + step) % items.length)?.focus();
    else if (key === "ArrowLeft") items[0]?.focus();
    else if (key === "ArrowRight") columns.at(-1)?.querySelector("button")?.focus();
    else if (key === "Tab" || key === "Escape") close();
    else return;
    event.preventDefault();
  });
  // A press on its own button is left to close it, or the click would open it again.
  const unlessOn = (target: EventTarget | null) =>
    [element, opener].some((own) => own?.contains(target as Node)) || close();
  const options = { signal: closing.signal, capture: true };
  element.addEventListener("focusout", ({ relatedTarget }) => unlessOn(relatedTarget));
  addEventListener("pointerdown", ({ target }) => unlessOn(target), options);
  addEventListener("wheel", ({ target }) => unlessOn(target), options);
  opener?.addEventListener("click", close, { signal: closing.signal });

  owner.append(element);
  element.showPopover();
  const within = (start: number, room: number) => `${Math.max(Math.min(start, room - 4), 4)}px`;
  const right = Math.min(
    innerWidth,
    (owner.closest(".bnw") ?? owner).getBoundingClientRect().right,
  );
  element.style.left = within(x, right - element.offsetWidth);
  element.style.top = within(y, innerHeight - element.offsetHeight);
  if (opener) opener.ariaExpanded = "true";
  items[0]?.focus({ preventScroll: true });
}

/** A button that bears its menu's name. The columns are asked for each time that it opens. */
export function menuButton(label: string, columns: () => Menu["columns"], leave: () => void) {
  const attributes = { type: "button", "aria-haspopup": "menu", "aria-expanded": false };
  const button = html("button", { ...attributes, class: "bnw-tool" }, label, icon("M5 7l3 3 3-3"));
  button.addEventListener("click", () => {
    if (button.ariaExpanded === "true") return;
    const { left, bottom } = button.getBoundingClientRect();
    const menu = { label, columns: columns(), leave };
    showMenu(button.closest(".bnw") ?? button, menu, left, bottom + 2, button);
  });
  return button;
}
