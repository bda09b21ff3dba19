/** views/table/sheet.py for a page: the rows in use, with drafts laid over them. */

import { clamp, type Family, type Gate, rowCount, type Table } from "../grid/table";
import { type Block, pasted } from "./clipboard";
import { asShown, at, familyOf, type PageGate, span } from "./data";
import type { History } from "./history";
import { eitherWay, type Placed, spokenIn } from "./orientation";
import {
  balanced,
  type Entries,
  entered,
  problem,
  type Row,
  readCell,
  rescaled,
  sum,
  Typing,
} from "./rows";
import { rowsText } from "./wording";

/** A state of the node and of each parent. */
export type CellName = Record<string, string>;

/** It remembers what was typed only while the node keeps the table that it last saw. */
export class Sheet {
  family: Family;
  /** The same labels, with titles for names. */
  shown: Family;
  /** The nodes whose states name the rows. */
  given: number[];
  read = readCell;
  readonly gate: Gate | undefined;
  readonly width: number;
  lastTyped: number | undefined;
  private table: number[];
  private readonly typing = new Map<number, Typing>();

  constructor(
    protected readonly history: History,
    readonly node: number,
    gated?: PageGate,
  ) {
    const { nodes, numbers } = history.now;
    this.family = { ...familyOf(nodes, node), ...(gated && { parents: [gated[1]] }) };
    this.shown = { ...familyOf(asShown(nodes), node), ...(gated && { parents: [gated[2]] }) };
    this.given = at(nodes, node).parents;
    this.gate = gated?.[0];
    this.width = this.family.states.length;
    this.table = at(numbers.tables, node);
  }

  get current(): boolean {
    return this.history.now.numbers.tables[this.node] === this.table;
  }

  get drafts(): Map<number, Row> {
    return at(this.history.now.drafts, this.node);
  }

  /** A row as it is shown. */
  row(row: number): Row {
    return this.drafts.get(row) ?? this.inUse(row);
  }

  inUse(row: number): number[] {
    return this.history.now.row(this.node, row);
  }

  get rows(): Row[] {
    return span(0, rowCount(this.family)).map((row) => this.row(row));
  }

  locate(cell: CellName): [row: number, column: number] {
    const { node, states, parents } = this.family;
    const place = (name: string, among: string[]) => among.indexOf(cell[name] ?? "");
    const row = parents.reduce((r, [name, among]) => r * among.length + place(name, among), 0);
    return [row, place(node, states)];
  }

  block(corners: CellName[]): Block {
    const side = (axis: 0 | 1) => {
      const ends = corners.map((cell) => this.locate(cell)[axis]);
      return span(Math.min(...ends), Math.max(...ends) + 1);
    };
    return { rows: side(0), columns: side(1) };
  }

  /** Why the model would not take this row; empty if it would. */
  problem(cells: Row): string {
    return problem(cells);
  }

  /** What the grid must know of a table that holds no probabilities. */
  facts(): Partial<Table> {
    return {};
  }

  /** Where each number goes, and whether the block was transposed for that. */
  pasted(text: string, selected: Block): [Placed, boolean] {
    const family = spokenIn(text, this.family, this.shown);
    const place = (block: string) => this.placed(family, block, selected);
    return eitherWay(family, text, place, (row) => this.problem(row));
  }

  protected placed(family: Family, text: string, selected: Block): Placed {
    return pasted(family, text, selected);
  }

  /** A row with one cell dragged. The others keep their proportions. */
  moved(start: Row, column: number, value: number): Row | null {
    const others = [...start.keys()].filter((other) => other !== column);
    return balanced(start.with(column, clamp(value, 0, 1)), others);
  }

  clear({ rows, columns }: Block): void {
    const cleared = `Cleared ${rowsText(rows.length)} of ${this.shown.node}`;
    if (columns.length < this.width) {
      const zeros = new Map(columns.map((column) => [column, 0]));
      this.enter(new Map(rows.map((row) => [row, zeros])));
    } else if (this.gate) {
      const inert = columns.map((column) => Number(column === this.gate?.absent));
      this.put(new Map(rows.map((row) => [row, inert])), `${cleared}: no effect.`);
    } else this.fill(rows, 1 / this.width, `${cleared}: uniform until filled in.`, true);
  }

  /** Take typed or pasted cells; the other cells of their rows make up the difference. */
  enter(entries: Map<number, Entries>, notice = ""): void {
    const [rows, typings] = [new Map<number, Row>(), new Map<number, Typing>()];
    for (const [row, cells] of entries) {
      // Of two cells, each is the other's complement: only the very last entry holds.
      const remembered = this.width > 2 || row === this.lastTyped || this.drafts.has(row);
      const before = (remembered && this.typing.get(row)) || new Typing();
      const typing = before.after([...cells.keys()], this.drafts.has(row));
      typings.set(row, typing);
      rows.set(row, entered(this.row(row), cells, typing));
    }
    this.put(rows, notice);
    for (const [row, typing] of typings) {
      if (this.drafts.has(row) || typing.fresh.length < this.width) this.typing.set(row, typing);
    }
    [this.lastTyped] = entries.keys();
  }

  /** Put the valid rows to use and keep the others as drafts, as one undo step. */
  put(rows: Map<number, Row>, notice = "", gesture?: string): void {
    const [good, drafts] = [new Map<number, number[]>(), new Map(this.drafts)];
    let remark = "";
    for (const [row, cells] of rows) {
      if (this.problem(cells)) {
        drafts.set(row, cells);
        continue;
      }
      const [numbers, said] = this.taken(cells as number[]);
      good.set(row, numbers);
      remark ||= said;
    }
    this.write(good, false, drafts, good.size ? `${notice} ${remark}`.trim() : "", gesture);
  }

  /** A valid row as the model keeps it, and what to say of that. */
  protected taken(cells: number[]): [number[], string] {
    const rounded = Math.abs(sum(cells) - 1) > 1e-9;
    return [rescaled(cells), rounded ? "Rescaled rounded numbers so that they sum to 1." : ""];
  }

  fill(rows: number[], value: number, notice: string, unfilled = false): void {
    const even = this.family.states.map(() => value);
    this.write(new Map(rows.map((row) => [row, even])), unfilled, new Map(this.drafts), notice);
  }

  /** Go back to the numbers in use in these rows. */
  discard(rows: number[]): void {
    const drafts = this.settled(rows, new Map(this.drafts));
    this.history.change(this.history.now.withDrafts(this.node, drafts));
  }

  private write(
    rows: Map<number, number[]>,
    unfilled: boolean,
    drafts: Map<number, Row>,
    notice: string,
    gesture?: string,
  ): void {
    const { history, node } = this;
    const next = history.now.withRows(node, rows, unfilled);
    history.change(next.withDrafts(node, this.settled(rows.keys(), drafts)), notice, gesture);
    this.table = at(history.now.numbers.tables, node);
  }

  private settled(rows: Iterable<number>, drafts: Map<number, Row>): Map<number, Row> {
    for (const row of rows) for (const each of [drafts, this.typing]) each.delete(row);
    return drafts;
  }
}
