/** views/table/rows.py for a page: reading what is typed, and keeping a row's sum at 1. */

import { at } from "./data";
import { general, quoted } from "./wording";

/** A number, or text that is none. */
export type Entry = number | string;
export type Row = Entry[];
/** New contents, by column. */
export type Entries = Map<number, Entry>;

const DECIMAL = "((?:\\d+[.,]?\\d*|[.,]\\d+)(?:e[-+]?\\d{1,3})?)";
const NUMBER = new RegExp(`^=?\\s*([-+]?)${DECIMAL}\\s*(?:/\\s*${DECIMAL}\\s*)?(%?)$`, "i");
const LONGEST = 400;
const ROW_TOLERANCE = 1e-3;
const MOST_ROUNDING = 0.02;
const FLOAT_NOISE = 1e-13;

/** The digits of a decimal, and the power of ten that they stand at. */
function decimal(text: string): [digits: bigint, power: number] {
  const [whole, fraction = "", power = 0] = /(\d*)[.,]?(\d*)(?:e(.+))?/i.exec(text)?.slice(1) ?? [];
  return [BigInt(whole + fraction), Number(power) - fraction.length];
}

function quotient(above: bigint, below: bigint, power = 0): number {
  const places = 30 + String(below).length;
  return Number(`${(above * 10n ** BigInt(places)) / below}e${power - places}`);
}

/** A number from 0 up as it is written, so that 1 - 0.94 is 0.06, in units below any float. */
function exact(cell: Entry): bigint {
  const [digits, power] = decimal(String(cell));
  return digits * 10n ** BigInt(power + 345);
}

const [ONE, NOISE] = [exact(1), exact(1e-15)];
const total = (row: Row) => row.reduce<bigint>((sum, cell) => sum + exact(cell), 0n);
const usable = (cell: Entry) => typeof cell === "number" && cell >= 0 && cell <= 1;

export const sum = (row: number[]) => row.reduce((a, b) => a + b, 0);

/** Every script has its digits in a run from 0 to 9. */
function plainDigit(digit: string): string {
  let [code, value] = [digit.codePointAt(0) ?? 0, 0];
  while (/\p{Nd}/u.test(String.fromCodePoint(--code))) value++;
  return String(value % 10);
}

export function readCell(typed: string): Entry {
  const text = typed.trim();
  const plain = text.replaceAll("−", "-").replace(/(?!\d)\p{Nd}/gu, plainDigit);
  const [, sign, top, bottom = "1", percent] = (text.length < LONGEST && NUMBER.exec(plain)) || [];
  if (!top) return text;
  const [[above, up], [below, down]] = [decimal(top), decimal(bottom)];
  const number = below ? quotient(above, below, up - down - (percent ? 2 : 0)) : Number.NaN;
  return Number.isFinite(number) ? (sign === "-" ? 0 - number : number) : text;
}

/** The row with its `free` cells sharing, in proportion, what the others leave of 1. */
export function balanced(row: Row, free: number[]): Row | null {
  const weights = new Map(free.map((cell) => [cell, usable(at(row, cell)) ? at(row, cell) : 0]));
  const held = row.filter((_, cell) => !weights.has(cell));
  if (!weights.size || !held.every(usable)) return null;
  const left = ONE - total(held);
  if (left < -NOISE) return null;
  const [rest, whole] = [left < NOISE && held.length > 1 ? 0n : left, total([...weights.values()])];
  const share = (weight: Entry) =>
    whole ? quotient(rest * exact(weight), whole * ONE) : quotient(rest, BigInt(free.length) * ONE);
  return row.map((old, cell) => (weights.has(cell) ? share(weights.get(cell) ?? 0) : old));
}

/** The row divided by its sum, if it holds only weights and one is above 0. */
export function normalised(row: Row): Row | null {
  if (row.some((cell) => typeof cell === "string" || cell < 0) || !row.some(Boolean)) return null;
  const whole = total(row);
  return row.map((cell) => quotient(exact(cell), whole));
}

/** Whether the model takes a gap from a sum of 1 for rounding; see model/table.py. */
function onlyRounded(row: number[], gap: number): boolean {
  if (gap <= ROW_TOLERANCE + FLOAT_NOISE) return true;
  const shows = (digits: number) =>
    row.every((cell) => Math.abs(cell - Number(cell.toFixed(digits))) < FLOAT_NOISE);
  const spare = 0.5 * 10 ** -([2, 3, 4, 5].find(shows) ?? Infinity) * row.filter(Boolean).length;
  const slight = spare - gap > FLOAT_NOISE && gap <= MOST_ROUNDING + FLOAT_NOISE;
  return slight || (spare - gap > -FLOAT_NOISE && new Set(row).size === 1);
}

/** A row that has no `problem`, as the model keeps it. */
export function rescaled(row: number[]): number[] {
  const whole = sum(row);
  return Math.abs(whole - 1) > FLOAT_NOISE ? row.map((cell) => cell / whole) : row;
}

/** Why the model would not take this row; empty if it would. */
export function problem(row: Row): string {
  for (const cell of row) {
    if (typeof cell === "string") {
      return `${quoted(cell.slice(0, 40))} is not a number. Write 0.25, 25% or 1/4.`;
    }
    if (cell < 0) return `${general(cell)} is negative; a probability is from 0 to 1.`;
  }
  const numbers = row as number[];
  const [largest, whole] = [numbers.reduce((a, b) => Math.max(a, b)), sum(numbers)];
  if (largest > 1) {
    const hint = largest <= 100 ? `Write ${general(largest)}% for a percentage` : "Correct it";
    return `${general(largest)} is above 1. ${hint}, or normalise the row.`;
  }
  return onlyRounded(numbers, Math.abs(whole - 1))
    ? ""
    : `The row sums to ${general(whole)}, not 1.`;
}

/** Which cells of a row were typed, and so should not be the ones to give way. */
export class Typing {
  constructor(
    /** Typed in this pass along the row, oldest first. They never give way. */
    readonly fresh: number[] = [],
    /** Typed in the pass before. They give way only where the untouched cells cannot. */
    readonly earlier: number[] = [],
  ) {}

  /** After typing these. Going back to a cell starts a new pass there, except in a draft. */
  after(columns: number[], mending: boolean): Typing {
    const again = this.fresh.findIndex((column) => columns.includes(column));
    const kept = again < 0 || mending ? this.fresh : this.fresh.slice(0, again);
    const fresh = new Set([...kept, ...columns]);
    const earlier = [...this.earlier, ...this.fresh].filter((column) => !fresh.has(column));
    return new Typing([...fresh], earlier);
  }
}

/** The row with these entries, and summing to 1 if the cells not just typed can see to it. */
export function entered(old: Row, entries: Entries, { fresh, earlier }: Typing): Row {
  const row = old.map((cell, column) => entries.get(column) ?? cell);
  const free = [...row.keys()].filter((column) => !fresh.includes(column));
  const untouched = free.filter((column) => !earlier.includes(column));
  return balanced(row, untouched) ?? balanced(row, free) ?? row;
}
