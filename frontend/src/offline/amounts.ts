/** views/table/amounts.py for a page: utilities as people type and paste them. */

import { type Family, rowCount } from "../grid/table";
import { type Block, pasted } from "./clipboard";
import { twoWays } from "./numeric";
import { Refusal } from "./refusal";
import { type Entries, type Entry, readCell } from "./rows";
import { quoted } from "./wording";

const FORBIDDEN = /^(forbid(den)?|[-−] ?(inf(inity)?|∞))$/i;
const THOUSANDS = /^[-+−]?[1-9][0-9]{0,2}([,'\xa0\u202f.])[0-9]{3}(?:\1[0-9]{3})*([.,][0-9]+)?$/;
/** For what is forbidden, while a block is placed by the rules for finite numbers. */
const STAND_IN = -Number.MAX_VALUE;

export function readAmount(typed: string): Entry {
  const text = typed.trim();
  if (FORBIDDEN.test(text)) return -Infinity;
  const bare = text.replace(/^\((.*)\)$/, "-$1").replace(/\s?[$£€¥₹]\s?/, "");
  if (twoWays(bare) && !/[$£¥₹]/.test(text)) return text;
  const [, mark, decimals = ""] = THOUSANDS.exec(bare) ?? [];
  const isDecimal = !text.includes("€") && /^[-+−]?\d+\.\d+$/.test(bare);
  const grouped = mark && !isDecimal && !decimals.startsWith(mark);
  const number = readCell(grouped ? bare.replaceAll(mark, "") : bare);
  return typeof number === "string" ? text : number;
}

/** Why this is no utility; empty if it is one. */
export function amountProblem(cell: Entry): string {
  if (typeof cell === "number") return "";
  const advice = "is not a number. Write -70, 2.5 or forbidden.";
  return twoWays(cell) || `${quoted(cell.slice(0, 40))} ${advice}`;
}

/** A column of utilities, or a whole table with the last parent's states across the top. */
export function pastedAmounts(family: Family, whole: string, selected: Block) {
  const labels = new Set(family.parents.flatMap(([, states]) => states));
  const text = whole.replace(/[^\t\r\n]+/g, (found) => {
    const cell = found.trim();
    if (labels.has(cell)) return cell;
    const amount = readAmount(cell);
    if (typeof amount === "number") return String(Math.max(amount, STAND_IN));
    if (twoWays(cell)) throw new Refusal(`Nothing was pasted. ${twoWays(cell)}`);
    return found;
  });
  let cells: [row: number, Entry][];
  try {
    cells = flat(pasted(family, text, selected), 1);
  } catch (refusal) {
    cells = across(family, text);
    if (cells.length !== rowCount(family)) throw refusal;
  }
  return new Map<number, Entries>(
    cells.map(([row, cell]) => [row, new Map([[0, cell === STAND_IN ? -Infinity : cell]])]),
  );
}

function flat(block: Map<number, Entries>, width: number): [number, Entry][] {
  return [...block].flatMap(([r, row]) =>
    [...row].map(([c, u]): [number, Entry] => [r * width + c, u]),
  );
}

function across({ parents }: Family, text: string): [number, Entry][] {
  const [node, states] = parents.at(-1) ?? ["", []];
  try {
    const wide = { node, states, parents: parents.slice(0, -1) };
    return flat(pasted(wide, text, { rows: [0], columns: [0] }), states.length);
  } catch (refusal) {
    if (refusal instanceof Refusal) return [];
    throw refusal;
  }
}
