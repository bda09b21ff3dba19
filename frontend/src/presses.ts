/** One press of a button acts once, on the button that was under the pointer as it went down. */

import { closest, track } from "./dom";

/** Cards have double-clicks of their own. */
const BUTTONS = ":is(button, summary, [role=option], label:has([type=checkbox])):not(.bnw-card *)";

/** Buttons that count their presses, such as Next and Undo, are marked `data-repeats`. */
const actingOnce = (event: Event) => closest(event, `${BUTTONS}:not([data-repeats])`);

const isOver = (box: DOMRect, { clientX: x, clientY: y }: MouseEvent) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

let held: (() => void)[] | null = null;

/** Redraw now, or after the click if a button is down: one that moved away would lose it. */
export function whenReleased(redraw: () => void): void {
  if (held) held.push(redraw);
  else redraw();
}

function release(): void {
  const waiting = held ?? [];
  held = null;
  for (const redraw of waiting) redraw();
}

export function wirePresses(root: HTMLElement): void {
  const capture = { capture: true };
  const swallow = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  const hold = (down: PointerEvent) => {
    if (down.button || !closest(down, BUTTONS)) return;
    held ??= [];
    const afterTheClick = () => setTimeout(release);
    track(down, () => {}, afterTheClick);
  };
  root.addEventListener("pointerdown", hold, capture);

  // The rest of a double-click goes nowhere, whatever has come to lie under the pointer.
  let spent: DOMRect | undefined;
  let again = false;
  const once = (event: MouseEvent) => {
    if (event.type === "mousedown") {
      again = event.detail > 1 && !!spent && isOver(spent, event);
      if (!again) spent = actingOnce(event)?.getBoundingClientRect();
    }
    if (again && event.detail > 1) swallow(event);
  };
  for (const type of ["mousedown", "click", "dblclick"] as const) {
    root.addEventListener(type, once, capture);
  }

  const onKey = (event: KeyboardEvent) => {
    spent = undefined;
    const sends = actingOnce(event) || closest(event, "form input");
    if (event.repeat && event.key === "Enter" && sends) swallow(event);
  };
  root.addEventListener("keydown", onKey, capture);
}
