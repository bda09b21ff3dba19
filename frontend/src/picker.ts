/**
 * Every `<select>` opens as one searchable list, and changes only when a row is chosen.
 * A browser's own closed menu would change, and so act, on every key.
 */

import { closest, html } from "./dom";
import { uniqueId } from "./host";

interface Choice {
  value: string;
  text: string;
  /** Shown beside the text, and searched too: a node's label. */
  hint?: string;
}

const MOST_ROWS = 200;
const TALLEST = 300;
const OPENERS = /^(Enter| |F4|Arrow(Up|Down)|Page(Up|Down)|Home|End)$/;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8 };

const folded = (text = "") => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** For a typed sentence: the choices that share its words' stems, the rare ones counting most. */
function nearest(choices: Choice[], sentence: string): Choice[] {
  const words = (text: string) => text.match(/[\p{L}\d]+/gu) ?? [];
  const scores = new Map<Choice, number>();
  for (const word of words(sentence)) {
    const shares = ({ text, hint = "" }: Choice) =>
      words(folded(`${text} ${hint}`)).some((own) => own.startsWith(word.slice(0, 6)));
    const found = choices.filter(shares);
    for (const each of found)
      scores.set(each, (scores.get(each) ?? 0) + word.length / found.length);
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([choice]) => choice);
}

/** The options that hold every word typed: whole matches first, then those that start so. */
function matching(menu: HTMLSelectElement, typed: string): Choice[] {
  const choices = [...menu.options]
    .filter((option) => !option.disabled && !option.hidden)
    .map(({ value, text, dataset }) => ({ value, text, hint: dataset.hint }));
  if (!typed) return choices;
  // 52 means the state that it stands for, and not one whose name has those digits.
  if ("numeric" in menu.dataset && Number.isFinite(Number(typed.replace(",", ".")))) {
    const number = { value: `=${typed}`, text: typed, hint: "as a number" };
    return [...choices.filter(({ text }) => text === typed), number];
  }
  const wanted = folded(typed);
  if ("sentences" in menu.dataset) return nearest(choices, wanted);
  const rank = ({ text, hint }: Choice) => {
    const names = [folded(text), folded(hint)];
    return [
      text === typed,
      names.includes(wanted),
      names.some((name) => name.startsWith(wanted)),
      wanted.split(/\s+/).every((word) => names.some((name) => name.includes(word))),
    ].indexOf(true);
  };
  const ranked = choices.map((choice) => ({ choice, rank: rank(choice) }));
  return ranked
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ choice }) => choice);
}

class Picker {
  private readonly id = uniqueId();
  private readonly field: HTMLInputElement;
  private readonly list: HTMLElement;
  private readonly note = html("p", { class: "bnw-muted", role: "status" });
  private readonly popup: HTMLElement;
  private readonly closing = new AbortController();
  private choices: Choice[] = [];
  private active = 0;
  /** Whether any key has narrowed the list or moved in it. */
  private steered = false;

  constructor(
    root: HTMLElement,
    private readonly menu: HTMLSelectElement,
  ) {
    const label = menu.ariaLabel ?? "Choices";
    this.field = html("input", {
      role: "combobox",
      "aria-label": "Search the choices",
      "aria-expanded": true,
      "aria-controls": this.id,
      "aria-autocomplete": "list",
      placeholder: "numeric" in menu.dataset ? "Type a number" : "Type to search",
      autocomplete: "off",
      spellcheck: false,
      // A short list needs no on-screen keyboard over it.
      inputmode: menu.length < 8 && !("numeric" in menu.dataset) ? "none" : null,
    });
    this.list = html("div", { id: this.id, role: "listbox", "aria-label": label, tabindex: -1 });
    const attributes = { class: "bnw-picker", popover: "manual" };
    this.popup = html("div", attributes, this.field, this.list, this.note);
    root.append(this.popup);
    this.popup.showPopover();
    this.search();
    this.place();
    this.light(this.active);
    this.field.focus({ preventScroll: true });
    this.listen();
  }

  private listen(): void {
    const { field, list, popup } = this;
    const options = { signal: this.closing.signal, capture: true };
    const rowOf = (event: Event) => Number(closest(event, "[role=option]")?.dataset.at ?? -1);
    field.addEventListener("input", () => {
      this.steered = true;
      this.search();
    });
    field.addEventListener("keydown", (event) => this.press(event));
    field.addEventListener("blur", () => this.close(), options);
    popup.addEventListener("mousedown", (down) => down.target !== field && down.preventDefault());
    list.addEventListener("pointermove", (move) => rowOf(move) < 0 || this.light(rowOf(move)));
    list.addEventListener("click", (click) => this.choose(rowOf(click)));
    addEventListener("scroll", ({ target }) => target !== list && this.place(), options);
  }

  private search(): void {
    const typed = this.field.value.trim();
    this.choices = matching(this.menu, typed);
    const chosen = this.choices.findIndex(({ value }) => value === this.menu.value);
    this.draw(typed ? 0 : Math.max(chosen, 0));
  }

  /** Draw the rows around one, and light it. */
  private draw(active: number): void {
    const { choices } = this;
    const start = Math.max(Math.min(active - MOST_ROWS / 2, choices.length - MOST_ROWS), 0);
    const row = ({ value, text, hint }: Choice, at: number) =>
      html(
        "div",
        { role: "option", id: `${this.id}-${start + at}`, "data-at": start + at },
        html(value === this.menu.value ? "b" : "span", {}, text),
        !!hint && html("span", { class: "bnw-muted" }, ` ${hint}`),
      );
    this.list.replaceChildren(...choices.slice(start, start + MOST_ROWS).map(row));
    this.list.hidden = !choices.length;
    const more = choices.length > MOST_ROWS ? `${MOST_ROWS} of ${choices.length}. Type more.` : "";
    this.note.textContent = choices.length ? more : "Nothing matches.";
    if (choices.length) this.light(active);
  }

  private light(at: number): void {
    const { list } = this;
    const row = list.querySelector<HTMLElement>(`[data-at="${at}"]`);
    if (!row) return void (this.choices[at] && this.draw(at));
    this.active = at;
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    row.ariaSelected = "true";
    this.field.setAttribute("aria-activedescendant", row.id);
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
  }

  /** Under the menu, or over it where there is more room. */
  private place(): void {
    const { top, bottom, left, width } = this.menu.getBoundingClientRect();
    const { style } = this.popup;
    const below = innerHeight - bottom;
    const under = below >= Math.min(TALLEST, 70 + 26 * this.menu.length, top);
    style.top = under ? `${bottom + 2}px` : "auto";
    style.bottom = under ? "auto" : `${innerHeight - top + 2}px`;
    style.maxHeight = `${Math.min(TALLEST, (under ? below : top) - 8)}px`;
    style.width ||= `${Math.max(width, this.popup.offsetWidth)}px`;
    style.left = `${Math.max(Math.min(left, innerWidth - this.popup.offsetWidth - 8), 0)}px`;
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    const step = STEPS[key];
    if (event.isComposing) return;
    if (key === "Tab") {
      // The browser then moves on from the menu.
      if (this.steered) this.choose(this.active);
      this.leave();
      return;
    }
    if (step) {
      this.steered = true;
      this.light(Math.max(Math.min(this.active + step, this.choices.length - 1), 0));
    } else if (key === "Escape") this.leave();
    else if (key !== "Enter" && (key !== " " || this.field.value)) return;
    else if (!event.repeat) this.choose(this.active);
    event.preventDefault();
    event.stopPropagation();
  }

  private choose(at: number): void {
    const [{ menu }, choice] = [this, this.choices[at]];
    if (!choice) return;
    this.leave();
    if (choice.value === menu.value) return;
    if (![...menu.options].some(({ value }) => value === choice.value)) {
      menu.add(html("option", { value: choice.value, hidden: "" }, choice.text));
    }
    menu.value = choice.value;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** Focus stays in the widget even if a redraw took the menu, or keys would reach the notebook. */
  private leave(): void {
    (this.menu.isConnected ? this.menu : this.popup.parentElement)?.focus({ preventScroll: true });
    this.close();
  }

  private close(): void {
    this.closing.abort();
    this.popup.remove();
  }
}

export function wirePickers(root: HTMLElement): void {
  const menuOf = (event: Event) => closest<HTMLSelectElement>(event, "select:enabled");
  let opened: HTMLSelectElement | undefined;
  const open = (menu: HTMLSelectElement) => {
    opened = menu;
    new Picker(root, menu);
  };

  root.addEventListener("mousedown", (down) => {
    const menu = menuOf(down);
    if (!menu || down.button) return;
    down.preventDefault();
    const showing = menu === opened && root.querySelector(".bnw-picker");
    if (showing && down.detail > 1) return;
    if (showing) menu.focus();
    else open(menu);
  });

  root.addEventListener("keydown", (event) => {
    const { key } = event;
    const menu = menuOf(event);
    const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const shortcut = `select[aria-keyshortcuts="Control+${CSS.escape(key.toUpperCase())}"]`;
    const called = chord && root.querySelector<HTMLSelectElement>(shortcut);
    if (called) {
      event.preventDefault();
      open(called);
    }
    if (!menu || chord || (key === "Enter" && event.shiftKey)) return;
    if (OPENERS.test(key) || key.startsWith("Arrow")) event.preventDefault();
    // A letter is left to the browser, which types it into the field that now has the focus.
    const typing = [...key].length === 1 || key === "Dead" || key === "Process";
    if ((typing || OPENERS.test(key)) && !event.repeat) open(menu);
    else if (typing) event.preventDefault();
  });
}
