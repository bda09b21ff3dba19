/** After a click on a card's title, numbers that are typed on the card go to its table. */

import { closest } from "../dom";
import type { Sheet } from "./sheet";

const STARTS_A_NUMBER = /^[0-9.,]$/;
const IN_A_NUMBER = /^(.|Enter|Tab|Backspace)$/;

/** Returns a function to call whenever the table has been drawn. */
export function wireHandover(region: HTMLElement, sheetOf: () => Sheet | undefined): () => void {
  const main = region.closest<HTMLElement>(".bnw-main");
  let card: HTMLElement | null = null;
  /** Keys that were typed before the card's table arrived. */
  let early: KeyboardEvent[] = [];

  const aim = (next: HTMLElement | null) => {
    [card, early] = [next, []];
    region.toggleAttribute("data-takes-numbers", !!next);
  };

  function deliver(): void {
    const sheet = sheetOf();
    if (!early.length || !sheet || sheet.table.node !== card?.ariaLabel) return;
    const keys = early;
    main?.removeAttribute("data-folded");
    sheet.focus();
    aim(null);
    for (const { key, shiftKey } of keys) {
      const { input, view } = sheet;
      if (sheet.editing && key.length === 1) input.value += key;
      else if (sheet.editing && key === "Backspace") input.value = input.value.slice(0, -1);
      else view.frame.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
    }
  }

  // A binned card has a field of its own for numbers.
  main?.addEventListener("click", (event) => {
    const title = closest(event, ".bnw-card:not([data-binned]) .bnw-card-head");
    const plain = !(event.shiftKey || event.ctrlKey || event.metaKey);
    aim(title && plain ? title.parentElement : null);
  });
  main?.addEventListener("focusin", ({ target }) => target === card || aim(null));

  const take = (event: KeyboardEvent) => {
    const { key } = event;
    const showing = !region.hidden && !region.querySelector("[data-covers]:not([hidden])");
    if (event.target !== card || !showing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(early.length ? IN_A_NUMBER : STARTS_A_NUMBER).test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    early.push(event);
    deliver();
  };
  main?.addEventListener("keydown", take, { capture: true });
  return deliver;
}
