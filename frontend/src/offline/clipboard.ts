/** views/table/clipboard.py for a page: blocks of cells to and from spreadsheets. */

import { type Family, rowCondition, rowCount, rowLabels } from "../grid/table";
import { at, span } from "./data";
import { Refusal } from "./refusal";
import { type Entries, type Entry, type Row, readCell, sum } from "./rows";
import { count, listing, quoted } from "./wording";

export interface Block {
  rows: number[];
  columns: number[];
}

type Lines = string[][];

const PROBABILITY = /^(?:p|pr|prob|probability)\s*[([]([^|]*)(?:\|.*)?[)\]]$/i;
const NO_NUMBERS = "There are no numbers in what was pasted.";

export const isNumber = (cell: string) => typeof readCell(cell) === "number";
const parentsOf = (family: Family) => family.parents.map(([name]) => name);

export function rowText(family: Family, row: number): string {
  const given = rowCondition(family, row);
  return `the row of ${quoted(family.node)}${given && ` for ${given}`}`;
}

export function copied(rows: Row[]): string {
  const field = (cell: Entry) => {
    if (typeof cell === "number") return cell;
    // An apostrophe keeps a spreadsheet from running the label as a formula.
    const text = /^\s*[-=+@']/.test(cell) ? `'${cell}` : cell;
    return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => row.map(field).join("\t")).join("\n");
}

export function copiedTable(family: Family, rows: Row[]): string {
  const labelled = rows.map((cells, row) => [...rowLabels(family, row), ...cells]);
  return copied([[...parentsOf(family), ...family.states], ...labelled]);
}

/** Where each pasted number goes: by its labels if it has any, or else from the selection. */
export function pasted(family: Family, text: string, selected: Block): Map<number, Entries> {
  const { node, states, parents } = family;
  let lines = cellsOf(family, text);
  if (!parents.length) lines = lyingDown(family, lines);
  const header = hasHeader(family, lines) ? lines.shift() : undefined;
  if (!lines.length) throw new Refusal(NO_NUMBERS);
  const nLabels = countLabels(family, header, lines);
  const numbers = lines.map((line) => line.slice(nLabels).map(number));
  const labels = lines.map((line) => line.slice(0, nLabels));
  const rows =
    nLabels && parents.length
      ? labelledRows(family, header, labels)
      : covered(numbers.length, selected.rows, rowCount(family), "row");
  const columns =
    header?.slice(nLabels).map((cell) => position(node, states, cell)) ??
    covered(at(numbers, 0).length, selected.columns, states.length, "column");
  const twice = columns.find((column, c) => columns.indexOf(column) < c);
  if (twice !== undefined) {
    throw new Refusal(`The pasted header has ${quoted(at(states, twice))} twice.`);
  }
  const entries = new Map<number, Entries>();
  rows.forEach((row, r) => {
    const line = at(numbers, r % numbers.length);
    const cells = columns.map((column, c) => [column, line[c % line.length] ?? ""] as const);
    const filled = new Map(cells.filter(([, cell]) => cell !== ""));
    if (filled.size) entries.set(row, filled);
  });
  if (!entries.size) throw new Refusal(NO_NUMBERS);
  return entries;
}

function number(text: string): Entry {
  const cell = readCell(text);
  if (typeof cell === "number" || !cell) return cell;
  throw new Refusal(`Nothing was pasted, because ${quoted(cell.slice(0, 40))} is not a number.`);
}

/** The cells, as a rectangle without empty lines or columns at its edges. */
function split(whole: string): Lines {
  const text = whole.replace(/^\ufeff/, "").replace(/\n[^\n]*dtype: \w+\s*$/, ""); // From pandas.
  const last = text.trim().split("\n").at(-1) ?? "";
  const share = (by: string) => last.split(by).filter(isNumber).length / last.split(by).length;
  const by = text.includes("\t")
    ? "\t"
    : [..."\t; ,"].reduce((a, b) => (share(b) > share(a) ? b : a));
  const field = new RegExp(` *(?:"((?:[^"]|"")*)"?)?([^${by}\r\n]*)([^]|$)`, "g");
  const lines: Lines = [[]];
  for (const [, inQuotes = "", rest, end] of text.matchAll(field)) {
    lines.at(-1)?.push((inQuotes.replaceAll('""', '"') + rest).trim());
    if (end !== by) lines.push([]);
  }
  return trimmed(lines.filter((line) => line.some(Boolean)));
}

function trimmed(lines: Lines): Lines {
  if (!lines.length) throw new Refusal(NO_NUMBERS);
  const start = lines.reduce((least, line) => Math.min(least, line.findIndex(Boolean)), Infinity);
  const last = lines.reduce((most, line) => Math.max(most, line.findLastIndex(Boolean)), 0);
  return lines.map((line) => span(start, last + 1).map((column) => line[column] ?? ""));
}

/** The pasted cells, less any titles above them. */
export function cellsOf({ states }: Family, text: string): Lines {
  const lines = split(text);
  const first = lines.findIndex((line) => {
    const [cell = "", ...others] = line.filter(Boolean);
    return others.length || isNumber(cell) || find(states, cell) >= 0;
  });
  // Above a single column, a word is a header or a mistyped number, and is not passed over.
  return at(lines, 0).length === 1 || first < 0 ? lines : trimmed(lines.slice(first));
}

/** A prior written down a column, with or without its states, as a row. */
function lyingDown({ states }: Family, all: Lines): Lines {
  const named = (cell = "") => find(states, cell) >= 0;
  const heading = !at(all, 0).some((cell) => isNumber(cell) || named(cell));
  const headed = heading && all.length === states.length + 1 && all.length > 2;
  const lines = headed ? trimmed(all.slice(1)) : all;
  const first = at(lines, 0);
  const beside = first.length === 2 && lines.length > 1 && lines.every(([cell]) => named(cell));
  const upright = first.length === 1 ? isNumber(at(first, 0)) : beside && !named(first[1]);
  return upright ? first.map((_, column) => lines.map((line) => at(line, column))) : lines;
}

/** Where a label stands, or -1, allowing for what spreadsheets do to case and apostrophes. */
export function find(names: string[], cell: string): number {
  const bare = cell.replace(/^'/, "");
  for (const label of [bare, cell]) if (names.includes(label)) return names.indexOf(label);
  const folded = (name: string) => name.trim().toUpperCase().toLowerCase();
  const alike = [...names.keys()].filter((n) => folded(at(names, n)) === folded(bare));
  if (alike.length) return alike.length === 1 ? at(alike, 0) : -1;
  // Headers such as P(yes), P(Wet = yes | Rain) and Wet = yes.
  const inner = (PROBABILITY.exec(cell) ?? /=(.*)/s.exec(cell))?.[1]?.trim();
  return inner ? find(names, inner) : -1;
}

function position(node: string, states: string[], cell: string): number {
  const found = find(states, cell);
  if (found >= 0) return found;
  const choices = `The choices are ${listing(states.map(quoted))}.`;
  throw new Refusal(`${quoted(node)} has no state ${quoted(cell)}. ${choices}`);
}

function namesAll(names: string[], cells: string[]): boolean {
  const found = new Set(cells.map((cell) => find(names, cell)));
  return names.every((_, n) => found.has(n));
}

function hasHeader(family: Family, lines: Lines): boolean {
  const first = at(lines, 0);
  const [start, end] = [at(first, 0), at(first, first.length - 1)];
  if (!isNumber(end)) {
    return find(family.states, end) >= 0 || (lines.length > 1 && !first.some(isNumber));
  }
  // States such as 0 and 1 look like probabilities, so the rest of the block has to tell.
  const states = first.slice(-family.states.length);
  if (first.some((cell) => find(parentsOf(family), cell) >= 0 && !isNumber(cell))) {
    return find(at(family.parents, 0)[1], start) < 0;
  }
  if (lines.length === 1 || !namesAll(family.states, states)) return false;
  const total = sum(states.map(readCell).filter((cell) => typeof cell === "number"));
  return lines.length === rowCount(family) + 1 || Math.abs(total - 1) > 1e-9 || !start;
}

/** How many columns on the left hold labels. */
function countLabels(family: Family, header: string[] | undefined, lines: Lines): number {
  const [first, nParents] = [at(lines, 0), family.parents.length];
  if (first.length === nParents + family.states.length) {
    if (!nParents || header || !isNumber(at(first, 0))) return nParents;
    return find(at(family.parents, 0)[1], at(first, 0)) < 0 ? 0 : nParents;
  }
  if (header && nParents && namesAll(parentsOf(family), header)) return nParents;
  return first.slice(0, -1).findLastIndex((cell) => cell && !isNumber(cell)) + 1;
}

function labelledRows(family: Family, header: string[] | undefined, labels: Lines): number[] {
  const [parents, node] = [parentsOf(family), quoted(family.node)];
  let above = at(labels, 0);
  if (above.length !== parents.length) {
    throw new Refusal(
      `The pasted rows start with ${above.length} label(s), such as ${quoted(at(above, 0))}, ` +
        `but ${node} needs one for each of ${listing(parents)}, or none.`,
    );
  }
  const titles = header?.slice(0, parents.length) ?? [];
  const titled = parents.length > 1 && titles.some(Boolean);
  if (titled && !namesAll(parents, titles)) {
    throw new Refusal(
      `The pasted rows are labelled by ${listing(titles)}, ` +
        `but the parents of ${node} are ${listing(parents)}.`,
    );
  }
  const order = titled ? titles.map((cell) => find(parents, cell)) : [...parents.keys()];
  const rows = new Set<number>();
  for (const line of labels) {
    above = line.map((cell, column) => cell || at(above, column));
    const row = family.parents.reduce(
      (before, [name, states], p) =>
        before * states.length + position(name, states, at(above, order.indexOf(p))),
      0,
    );
    if (rows.has(row)) throw new Refusal(`What was pasted gives ${rowText(family, row)} twice.`);
    rows.add(row);
  }
  return [...rows];
}

/** The rows or columns that a block of this size covers. */
function covered(size: number, selected: number[], total: number, noun: string): number[] {
  if (size === 1) return selected;
  const start = size === total ? 0 : at(selected, 0);
  if (start + size <= total) return span(start, start + size);
  const room = size > total ? count(total) : `${count(total - start)} from the selected cell on`;
  throw new Refusal(
    `Nothing was pasted: the block has ${count(size)} ${noun}s of numbers, ` +
      `but the table has only ${room}.`,
  );
}
