/** The keys that every widget shares, and which of them the notebook around it gets. */

import { closest, inTextField } from "./dom";
import type { Host } from "./host";

/** With Ctrl, these edit text in a field, but would act on cells in the notebook. */
const TEXT_KEYS = /^([azy]|arrow.*|home|end|backspace|delete)$/;

/** Have the field with the caret report its text, as it would on losing the focus. */
function commitText(event: KeyboardEvent): void {
  const field = event.target;
  if (!inTextField(event) || !(field instanceof HTMLElement)) return;
  // A field that closes when it is done takes this event itself, and places the focus.
  if (!field.dispatchEvent(new Event("commit", { cancelable: true }))) return;
  field.blur();
  field.focus({ preventScroll: true });
}

export function wireKeys(root: HTMLElement, host: Host): void {
  function command(event: KeyboardEvent, key: string): void {
    const save = key === "s" && root.querySelector<HTMLElement>("[data-save]");
    if (key === "s") commitText(event);
    // A field that has just been sent and emptied has no text of its own to undo.
    const typing = inTextField(event) && !closest(event, "[data-clears] :placeholder-shown");
    const travels = (key === "z" || key === "y") && !typing;
    if (save || travels) event.preventDefault();
    if (save) save.click();
    if (travels) host.send(key === "y" || event.shiftKey ? "workspace.redo" : "workspace.undo");
  }

  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const chord = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (chord && !event.defaultPrevented) command(event, key);
    if (key === "escape")
      closest(event, ".bnw-files")?.querySelector<HTMLElement>(".bnw-tool")?.click();
    // Notebooks act on bare keys (d d deletes the cell), so only unused chords get out.
    const outward = chord
      ? !(inTextField(event) && TEXT_KEYS.test(key))
      : key === "enter" && event.shiftKey;
    if (!outward || event.defaultPrevented) event.stopPropagation();
  });
}
