/** views/table/payoffs.py for a page: utilities, the weights of a sum, and a policy. */

import { titleOf } from "../canvas/data";
import type { Family, Table } from "../grid/table";
import { amountProblem, pastedAmounts, readAmount } from "./amounts";
import type { Block } from "./clipboard";
import { asShown, at, familyOf, type PageGate } from "./data";
import type { History } from "./history";
import type { Policy } from "./induction";
import { Refusal } from "./refusal";
import type { Entries, Entry, Row } from "./rows";
import { Sheet } from "./sheet";
import { listing, rowsText } from "./wording";

/** One number of any sign in each row. No other cell gives way to it. */
class UtilitySheet extends Sheet {
  override read = readAmount;

  override row(row: number): Row {
    return super.row(row).map((cell) => (cell === -Infinity ? "forbidden" : cell));
  }

  override problem(cells: Row): string {
    return amountProblem(at(cells, 0));
  }

  protected override placed(family: Family, text: string, selected: Block): Map<number, Entries> {
    return pastedAmounts(family, text, selected);
  }

  override enter(entries: Map<number, Entries>, notice = ""): void {
    this.put(new Map([...entries].map(([row, cells]) => [row, [...cells.values()]])), notice);
  }

  override moved(_start: Row, _column: number, value: number): Row | null {
    return Number.isFinite(value) ? [value] : null;
  }

  protected override taken(cells: number[]): [number[], string] {
    return [cells, ""];
  }

  override clear({ rows }: Block): void {
    const notice = `Cleared ${rowsText(rows.length)} of ${this.shown.node}: 0 until filled in.`;
    this.fill(rows, 0, notice, true);
  }

  override facts(): Partial<Table> {
    const { nodes, numbers } = this.history.now;
    const finite = at(numbers.tables, this.node).filter(Number.isFinite);
    const end = (of: (a: number, b: number) => number) => finite.reduce((a, b) => of(a, b), 0);
    return { kind: at(nodes, this.node).kind, extent: [end(Math.min), end(Math.max)] };
  }
}

/** A row for each utility that the sum adds. */
class WeightSheet extends UtilitySheet {
  constructor(history: History, node: number) {
    super(history, node);
    const heading = this.family.node === "Utility" ? "Utility 2" : "Utility";
    const weights = ({ node, parents }: Family): Family => ({
      node,
      states: ["weight"],
      parents: [[heading, parents.map(([name]) => name)]],
    });
    [this.family, this.shown] = [weights(this.family), weights(this.shown)];
    this.given = [];
  }

  override put(rows: Map<number, Row>, notice = "", gesture?: string): void {
    if (![...rows.values()].flat().every((cell: Entry) => Number.isFinite(cell))) {
      throw new Refusal("A weight is a finite number. Write it as 2, -0.5 or 1000.");
    }
    super.put(rows, notice, gesture);
  }

  override clear({ rows }: Block): void {
    this.fill(rows, 0, "");
  }
}

/** A decision's best options under the present evidence, by what matters. It is only read. */
class PolicySheet extends Sheet {
  private readonly policy: Policy | undefined;

  constructor(history: History, node: number) {
    super(history, node);
    const { situation, marginals, nodes } = history.now;
    this.policy =
      marginals && situation?.diagram.utilities.length ? situation.policy(node) : undefined;
    this.given = this.policy?.conditions ?? [];
    const asked = nodes.with(node, { ...at(nodes, node), parents: this.given });
    [this.family, this.shown] = [familyOf(asked, node), familyOf(asShown(asked), node)];
  }

  override get current(): boolean {
    return false;
  }

  override row(row: number): Row {
    if (!this.policy?.possible[row]) return this.family.states.map(() => "–");
    const word = this.history.now.situation?.isOpen(this.node) ? "★ best" : "chosen";
    return at(this.policy.best, row).map((best) => (best ? word : "·"));
  }

  override facts(): Partial<Table> {
    const { now } = this.history;
    const known = listing(
      at(now.nodes, this.node).parents.map((p) => titleOf(at(now.nodes, p))),
      6,
    );
    let rule = known ? `It is made knowing ${known}.` : "An arc into it says what is known.";
    if (!this.policy)
      rule += ` ${now.beliefs.problem || "Add a utility, and the best options show here."}`;
    else if (this.policy.possible.includes(false)) rule += " A dash marks what cannot occur.";
    return { kind: "decision", rule: `A decision has no numbers to fill in. ${rule}` };
  }
}

export function sheetOf(history: History, node: number, gated?: PageGate): Sheet {
  const sheets = { chance: Sheet, decision: PolicySheet, utility: UtilitySheet, sum: WeightSheet };
  return new sheets[at(history.now.nodes, node).kind ?? "chance"](history, node, gated);
}
