/** Spreadsheet keys, and the clipboard. */

import { copyText } from "../controls";
import { isFocused } from "../dom";
import { uniqueId } from "../host";
import type { Sheet } from "./sheet";
import { type Cell, sameCell, scaleOf, settled } from "./table";

function destination(sheet: Sheet, key: string, far: boolean, [row, column]: Cell) {
  const step = far ? Infinity : 1;
  const moves: Record<string, Cell> = {
    ArrowUp: [row - step, column],
    ArrowDown: [row + step, column],
    ArrowLeft: [row, column - step],
    ArrowRight: [row, column + step],
    PageUp: [row - sheet.view.pageRows, column],
    PageDown: [row + sheet.view.pageRows, column],
    Home: [far ? 0 : row, 0],
    End: [far ? Infinity : row, Infinity],
  };
  return moves[key];
}

export function wireKeys(sheet: Sheet): void {
  const { view, cursor } = sheet;
  /** Where a run of Tabs began and has got to, since Enter goes back to its first column. */
  let run: { column: number; at: Cell } | null = null;
  let previousKey = "";
  let gesture = uniqueId();
  let nudged: { cell: Cell; value: number } | null = null;

  const inRun = () => (run?.at === cursor.active ? run : null);

  /** Past the first or last cell, or straight after Escape, Tab leaves the grid. */
  function tab(step: number): boolean {
    const [row, column] = cursor.active;
    const width = view.end[1] + 1;
    const index = row * width + column + step;
    const next: Cell = [Math.floor(index / width), index % width];
    if (!sameCell(next, view.inside(next)) || previousKey === "Escape") {
      const typing = !!sheet.editing;
      sheet.commit();
      return typing;
    }
    const start = inRun()?.column ?? column;
    sheet.select(next);
    run = next[0] === row ? { column: start, at: cursor.active } : null;
    return true;
  }

  function enter(step: number): void {
    const [row, column] = cursor.active;
    sheet.select(view.end[0] ? [row + step, inRun()?.column ?? column] : [row, column + step]);
  }

  function nudge(way: number): void {
    const cell = cursor.active;
    // Keys can run ahead of the kernel, so each builds on the last one sent.
    const ahead = view.grid.closest("[data-waiting]") && nudged?.cell === cell ? nudged : null;
    const value = ahead?.value ?? Number(sheet.value(cell));
    if (Number.isNaN(value)) return;
    if (!previousKey.startsWith("Arrow")) gesture = uniqueId();
    nudged = { cell, value: settled(sheet.table, value + way * scaleOf(sheet.table).step) };
    sheet.drag(cell, nudged.value, gesture);
  }

  /** Each of these says whether it took the key. */
  function whileTyping({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const sideways = sheet.editing?.original === null && /^Arrow/.test(key) && !shiftKey;
    const next = destination(sheet, key, false, cursor.active);
    if (key === "Escape") sheet.cancel();
    else if (key === "Enter" && (ctrlKey || metaKey)) {
      sheet.cancel();
      sheet.paste(sheet.input.value);
    } else if (key === "Enter") enter(shiftKey ? -1 : 1);
    else if (next && (sideways || /Up|Down/.test(key))) sheet.select(next);
    else return false;
    return true;
  }

  function atRest(event: KeyboardEvent): boolean {
    const { key, shiftKey, altKey } = event;
    const command = (event.ctrlKey || event.metaKey) && !altKey;
    const letter = command ? key.toLowerCase() : "";
    const next = destination(sheet, key, command, shiftKey ? cursor.corner : cursor.active);
    const inDraft = sheet.table.drafts[cursor.active[0]];
    if (altKey && /^Arrow(Up|Down)/.test(key)) nudge(key === "ArrowUp" ? 1 : -1);
    else if (next) sheet.select(shiftKey ? cursor.active : next, next);
    else if (key === "Enter" && !shiftKey) enter(1);
    else if (key === "F2") sheet.edit();
    else if (letter === "a") sheet.select([0, 0], view.end, null);
    else if (key === "Escape" && inDraft) sheet.act("discard");
    else if (key === "Escape") sheet.select(cursor.active);
    else if (key === "Delete") sheet.act("clear");
    else if (key === "Backspace") sheet.edit("");
    else if (key === " ") selectLine(shiftKey, command);
    else if (key.length === 1 && !command) sheet.edit(key);
    else return false;
    return true;
  }

  function selectLine(wholeRows: boolean, wholeColumns: boolean): void {
    const { first, last } = cursor;
    if (wholeRows) sheet.select([first[0], 0], [last[0], Infinity], null);
    else if (wholeColumns) sheet.select([0, first[1]], [Infinity, last[1]], null);
    else sheet.edit();
  }

  view.frame.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift") return;
    const handle = sheet.editing ? whileTyping : atRest;
    const cancelling = event.key === "Escape" && sheet.editing;
    if (event.key === "Tab" ? tab(event.shiftKey ? -1 : 1) : handle(event)) event.preventDefault();
    if (!event.altKey) nudged = null;
    previousKey = cancelling ? "" : event.key;
  });
  view.frame.addEventListener("pointerdown", () => {
    previousKey = "";
  });
  view.grid.addEventListener("blur", () => {
    previousKey = "";
  });
  wireInputMethod(sheet);
  wireClipboard(sheet);
}

declare const EditContext: (new () => EventTarget) | undefined;

/** An input method sends text, such as a true minus, with no key, and only to what takes text. */
function wireInputMethod(sheet: Sheet): void {
  if (typeof EditContext === "undefined") return;
  const editContext = new EditContext();
  Object.assign(sheet.view.grid, { editContext, inputMode: "none", spellcheck: false });
  editContext.addEventListener("textupdate", (event) => {
    const { text } = event as Event & { text: string };
    if (text) sheet.edit(text);
  });
}

/** Browsers aim these events at the text selection, not at the focused grid. */
function wireClipboard(sheet: Sheet): void {
  const { host, view, cursor } = sheet;
  const listen = (type: "copy" | "cut" | "paste", take: (data: DataTransfer) => boolean) => {
    const listener = (event: ClipboardEvent) => {
      if (!event.clipboardData || !take(event.clipboardData)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener(type, listener, { capture: true, signal: host.signal });
  };
  let answering = false;
  const copy = (data: DataTransfer) => {
    if (!isFocused(view.grid) || answering) return false;
    const { first, last } = cursor;
    const numbers = sheet.table.values
      .slice(first[0] - sheet.table.top, last[0] - sheet.table.top + 1)
      .map((row) => row.slice(first[1] - sheet.table.left, last[1] - sheet.table.left + 1));
    const loaded = [first, last].every((cell) => sheet.value(cell) !== undefined);
    const settled = !view.grid.closest("[data-waiting]") && !sheet.table.draftCount;
    // Some browsers allow copying only during the event, so Python is asked only if need be.
    if (loaded && settled) data.setData("text/plain", numbers.map((r) => r.join("\t")).join("\n"));
    else {
      sheet.act<{ copy: string }>("copy").then(({ result }) => {
        answering = true;
        if (result) copyText(result.copy);
        answering = false;
      });
    }
    return true;
  };
  listen("copy", copy);
  listen("cut", copy);
  listen("paste", (data) => {
    const text = data.getData("text/plain");
    const block = isFocused(sheet.input) && /[\t\n]/.test(text.trim());
    if (!(block || isFocused(view.grid))) return false;
    sheet.cancel();
    sheet.paste(text);
    return true;
  });
}
