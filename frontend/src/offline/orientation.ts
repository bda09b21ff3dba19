/** views/table/orientation.py for a page: which way round a pasted block is. */

import { type Family, rowCount } from "../grid/table";
import { cellsOf, find, isNumber } from "./clipboard";
import { at } from "./data";
import type { Refusal } from "./refusal";
import { type Entries, type Row, sum } from "./rows";

export type Placed = Map<number, Entries>;

export const TRANSPOSED = "The block was transposed, since its states ran down the side.";

/** The labels that the text has more of. */
export function spokenIn(text: string, names: Family, titles: Family): Family {
  const folded = (texts: string[]) => new Set(texts.map((each) => each.toLowerCase()));
  const cells = folded(cellsOf(names, text).flat());
  const share = ({ parents, states }: Family) =>
    [...folded([...parents.flat(2), ...states])].filter((label) => cells.has(label)).length;
  return share(titles) > share(names) ? titles : names;
}

/** Where the numbers go, and whether they were transposed. */
export function eitherWay(
  family: Family,
  text: string,
  place: (text: string) => Placed,
  problem: (row: Row) => string,
): [Placed, boolean] {
  const { states, parents } = family;
  const [lines, width] = [cellsOf(family, text), states.length];
  const last = at(lines, lines.length - 1);
  const side = at(last, 0);
  const besideStates = !isNumber(side) && find(states, side) >= 0;
  if (!parents.length || (lines.length < width && !besideStates)) return [place(text), false];
  const shared = parents.some(([, theirs]) => find(theirs, side) >= 0);
  const mayBeRow =
    shared && isNumber(at(at(lines, 0), last.length - 1)) && last.length <= 1 + width;
  if (width === 1 && side && !isNumber(side)) last[0] = at(states, 0);
  const turned = last.map((_, c) => `${lines.map((line) => line[c]).join("\t")}\t`).join("\n");

  const rowsOf = (placed: Placed) => [...placed.values()].map((cells) => [...cells.values()]);
  const fits = (placed: Placed) =>
    rowsOf(placed).every((row) =>
      row.length === width ? !problem(row) : sum(row.map(Number)) <= 1 + 1e-9,
    );
  const tried = (block: string) => {
    try {
      return place(block);
    } catch (refusal) {
      return refusal as Refusal;
    }
  };
  const [usual, other] = [tried(text), tried(turned)];
  if (other instanceof Error) {
    if (!(usual instanceof Error)) return [usual, false];
    throw besideStates && !shared ? other : usual;
  }
  const whole = rowsOf(other).every((row) => row.length === width);
  if (usual instanceof Error) {
    const byLabels = besideStates && !mayBeRow;
    if (!(byLabels || (whole && (fits(other) || other.size === rowCount(family))))) throw usual;
    return [other, true];
  }
  return whole && fits(other) && !fits(usual) ? [other, true] : [usual, false];
}
