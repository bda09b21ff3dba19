/** The menu above the grid, and the lines below it. */

import { pays } from "../canvas/kinds";
import { copyText } from "../controls";
import { html, isFocused } from "../dom";
import { type Item, menuButton } from "../menu";
import { rowNote } from "./cells";
import type { Sheet } from "./sheet";
import {
  type Cell,
  casesIn,
  format,
  rowCondition,
  rowLabels,
  stateText,
  type Table,
  titled,
} from "./table";

/** A button that hands the keys back to the grid. */
function tool(sheet: Sheet, label: string, title: string, action: () => unknown) {
  const element = html("button", { type: "button", class: "bnw-tool", title }, label);
  element.addEventListener("click", () => {
    action();
    sheet.focus();
  });
  return element;
}

export function toolsMenu(sheet: Sheet, editStates: () => void, editCases: () => void) {
  const copy = async () => {
    const { result } = await sheet.send<{ copy: string }>("copy");
    if (result) copyText(result.copy);
  };
  const block = (op: string) => () => sheet.act(op);
  const form = (kind: string) => () => sheet.send("open_form", { kind });
  const items = (): Item[] => {
    const { parents, states, gate, kind } = sheet.table;
    const { live } = sheet.host;
    const definable = live && !kind && parents.length > 0 && states.length > 1;
    // biome-ignore format: one tool to a line
    const all: [applies: boolean, label: string, hint: string, run: () => unknown][] = [
      [live && !pays(sheet.table), kind ? "Options…" : "States…", "Add, rename, reorder or remove them", editStates],
      [!kind, "Normalise", "Divide draft rows by their sums", block("normalise")],
      [!kind, "Complement", "Give the selected cell what its row leaves of 1", block("complement")],
      [!kind, "Uniform", "Make all states equally likely in the selected rows", block("uniform")],
      [kind === "utility", "Forbid", "Rule out any choice that may lead to these rows", () => sheet.paste("-inf")],
      [definable, states.length > 2 ? "Noisy-MAX…" : "Noisy-OR…", "Define the node by the strength of each cause", form("noisy")],
      [definable, "Deterministic…", "Fill the table from a rule such as AND or OR", form("rule")],
      [live && !!gate, "To table", "Turn the gate into a plain table", () => sheet.send("tabulate")],
      [countsCases(sheet), "Experience…", "Say how many cases the selected rows rest on", editCases],
      [true, "Copy table", "With its labels, for a spreadsheet", copy],
    ];
    return all.flatMap(([applies, label, hint, run]) => (applies ? { label, hint, run } : []));
  };
  return menuButton(
    "Table tools",
    () => [["", items()]],
    () => sheet.focus(),
  );
}

const countsCases = ({ host, table }: Sheet) =>
  host.live && !(table.joint || table.gate || table.kind);

/** Text that is set again is read out again. */
function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A field for how many cases the selected rows rest on. It shows once a table has any. */
function experience(sheet: Sheet) {
  const field = html("input", { inputmode: "decimal", autocomplete: "off", placeholder: "–" });
  const title = "Experience: how many cases the selected rows rest on";
  const label = html("label", { class: "bnw-muted", title }, "Rests on ", field, " cases");
  const stored = () => casesIn(sheet.table, sheet.cursor.active[0]);
  // The click that leaves the field may select other rows before the change is reported.
  let block = {};
  field.addEventListener("focus", () => {
    block = sheet.block;
    field.select();
  });
  field.addEventListener("change", () => sheet.send("experience", { ...block, text: field.value }));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") field.value = stored();
    if (event.key !== "Escape" && event.key !== "Enter") return;
    event.preventDefault();
    sheet.focus();
  });
  const update = () => {
    if (isFocused(field)) return;
    label.hidden = !countsCases(sheet) || !sheet.table.experience;
    field.value = stored();
  };
  field.addEventListener("blur", () => setTimeout(update));
  const edit = () => {
    label.hidden = false;
    field.focus();
  };
  return { label, update, edit };
}

/** All the digits that someone may have typed, but not those of a third. */
function inFull(value: number | string): string {
  if (typeof value === "string") return value;
  const typed = Number(value.toPrecision(12));
  return typed !== 1 && typed === Number(value.toPrecision(10)) ? String(typed) : format(value);
}

/** What a cell is, in words that its number completes. */
function cellText(table: Table, [row, column]: Cell): string {
  const [given, event] = [rowCondition(table, row), stateText(table.node, table.states[column])];
  if (table.gate) return `${rowLabels(table, row)[0]} alone gives ${event} with probability`;
  if (table.kind === "sum") return `The weight of ${rowLabels(table, row)[0]} is`;
  if (table.kind === "utility") return `${table.node}${given && `(${given})`} =`;
  if (table.kind) return `${event}${given && `, given ${given}`}:`;
  return `P(${event}${given && (table.joint ? ", " : " | ")}${given}) =`;
}

/** The active cell in full, since labels and digits may be cut short, and any drafts. */
export function footer(sheet: Sheet) {
  const reading = html("p", { class: "bnw-grid-reading" });
  const reason = html("span", { role: "alert" });
  const firstDraft = () => Number(Object.keys(sheet.table.drafts)[0]);
  const show = tool(sheet, "Show", "Go to the first draft", () => sheet.select([firstDraft(), 0]));
  const mend = tool(sheet, "Normalise", "Divide drafts by their sums", () =>
    sheet.send("normalise"),
  );
  const drop = tool(sheet, "Discard", "Go back to the numbers in use", () => sheet.send("discard"));
  const drafts = html("div", { class: "bnw-grid-drafts" }, reason, show, mend, drop);
  const cases = experience(sheet);
  const update = () => {
    cases.update();
    const { table, cursor } = sheet;
    const [row] = cursor.active;
    const note = table.drafts[row] ? "" : rowNote(table, row)[1];
    const shown = inFull(sheet.value(cursor.active) ?? "…");
    const value = table.kind === "decision" && shown === "·" ? "not best" : shown;
    say(reading, `${cellText(titled(table), cursor.active)} ${value}${note && ` · ${note}`}`);
    reading.title = reading.textContent ?? "";
    const many = table.draftCount > 1;
    const lead = many ? `${table.draftCount} draft rows are not in use.` : "Draft, not in use.";
    drafts.hidden = !table.draftCount;
    mend.hidden = !!table.kind;
    show.hidden = row in table.drafts;
    say(reason, drafts.hidden ? "" : `${lead} ${table.drafts[row] ?? table.drafts[firstDraft()]}`);
    say(mend, many ? "Normalise all" : "Normalise row");
    say(drop, many ? "Discard all" : "Discard");
  };
  const last = html("div", { class: "bnw-grid-last" }, reading, cases.label);
  const element = html("div", { class: "bnw-grid-foot" }, drafts, last);
  return { element, update, editCases: cases.edit };
}
