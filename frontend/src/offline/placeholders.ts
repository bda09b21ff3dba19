/** Which answers rest on placeholder rows, by the measure of inference/placeholders.py. */

import type { Beliefs } from "../canvas/data";
import { rowCondition } from "../grid/table";
import { significant } from "../percent";
import type { Numbers } from "./case";
import { asShown, at, type Findings, familyOf } from "./data";
import { sum } from "./rows";
import { count, listing } from "./wording";

export const NOTABLE = 0.01 + 1e-12;
const MOST_RUNS = 16;
const MOST_NAMED = 4;

export class Reliance {
  /** By node, the probability that a placeholder row of its table is in use, if above 0. */
  private readonly weights = new Map<number, number>();
  /** By node, that probability for each of its placeholder rows. */
  private readonly rowWeights: number[][] = [];
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly now: Numbers,
    private readonly findings: Findings,
  ) {
    if (!now.unfilled.some((rows) => rows.length)) return;
    now.runner.marginals(now.tables, findings, true)?.forEach((family, node) => {
      const width = at(now.nodes, node).states.length;
      const inUse = (row: number) => sum(family.slice(row * width, (row + 1) * width));
      this.rowWeights[node] = at(now.unfilled, node).map(inUse);
      const weight = sum(at(this.rowWeights, node));
      if (weight) this.weights.set(node, weight);
    });
  }

  marks(): Beliefs["resting"] {
    const behind = this.now.nodes.map((_, node) => this.behind([node]));
    const nodes = this.now.nodes.filter((_, n) => at(behind, n).length).map(({ name }) => name);
    const legend = `? Rests on ${this.named([...new Set(behind.flat())])}.`;
    return nodes.length ? { nodes, legend } : undefined;
  }

  remark(targets: number[]): string {
    const tables = this.behind(targets);
    if (!tables.length) return "";
    const share = this.share(tables);
    const part = share > 0.995 ? "All" : `${significant(100 * share, 2)}%`;
    return `${part} of this answer rests on ${this.named(tables)}.`;
  }

  /** The placeholder rows of the utilities, and of all that bears on `targets`, however unlikely. */
  mayRestOn(targets: number[], utilities: number[]): string {
    const used = [...this.bearing(targets), ...utilities];
    const tables = used.filter((node) => at(this.now.unfilled, node).length);
    const weights = this.now.unfilled.map((rows) => rows.map(() => 1));
    return tables.length ? this.named(tables, weights) : "";
  }

  /** As network/placeholders.py names them: the heaviest first, and whole tables as one. */
  private named(tables: number[], rowWeights = this.rowWeights): string {
    const shown = asShown(this.now.nodes);
    const entries = tables
      .toSorted((a, b) => a - b)
      .flatMap((node) => {
        const [family, rows] = [familyOf(shown, node), at(this.now.unfilled, node)];
        if (rows.length * family.states.length === at(this.now.tables, node).length) {
          return [{ weight: 1, text: () => `the table of ${family.node}` }];
        }
        const text = (row: number) => () =>
          at(this.now.nodes, node).kind
            ? `${family.node} for ${rowCondition(family, row)}`
            : `P(${family.node} | ${rowCondition(family, row)})`;
        return at(rowWeights, node).map((weight, r) => ({ weight, text: text(at(rows, r)) }));
      });
    const used = entries.filter(({ weight }) => weight > 0);
    used.sort((a, b) => Math.round(b.weight * 1e9) - Math.round(a.weight * 1e9));
    const texts = used.slice(0, MOST_NAMED).map(({ text }) => text());
    if (used.length > MOST_NAMED) texts.push(`${count(used.length - MOST_NAMED)} more`);
    return `placeholder rows: ${listing(texts)}`;
  }

  private cells(node: number): number[] {
    const { states } = at(this.now.nodes, node);
    return at(this.now.unfilled, node).flatMap((r) => states.map((_, s) => r * states.length + s));
  }

  /** The tables whose placeholders the answer rests on; none if together they carry too little. */
  private behind(targets: number[]): number[] {
    if (!this.weights.size) return [];
    const tables = this.bearing(targets).filter((node) => this.weights.has(node));
    const weights = tables.map((node) => this.weights.get(node) ?? 0);
    if (sum(weights) <= NOTABLE) return [];
    if (weights.some((weight) => weight > NOTABLE)) return tables;
    const key = String(tables.sort((a, b) => a - b));
    if (!this.verdicts.has(key)) {
      this.verdicts.set(key, this.verdicts.size >= MOST_RUNS || this.share(tables) > NOTABLE);
    }
    return this.verdicts.get(key) ? tables : [];
  }

  private share(tables: number[]): number {
    const { runner, tables: cpts } = this.now;
    const emptied = cpts.map((cpt) => [...cpt]);
    for (const node of tables) for (const cell of this.cells(node)) at(emptied, node)[cell] = 0;
    const log = (numbers: number[][]) => runner.logTotal(numbers, this.findings);
    return 1 - Math.exp(log(emptied) - log(cpts));
  }

  /** The tables that nodes of unknown state link to the targets, among all the ancestors. */
  private bearing(targets: number[]): number[] {
    const node = (n: number) => at(this.now.nodes, n);
    const open = (n: number) => (this.findings.get(n) ?? node(n).states).filter(Boolean).length > 1;
    const holders = new Map<number, number[]>();
    const ancestors = new Set([...targets, ...this.findings.keys()]);
    for (const table of ancestors) {
      for (const member of [...node(table).parents, table]) {
        ancestors.add(member);
        if (!open(member) || node(table).states.length < 2) continue;
        holders.get(member)?.push(table) ?? holders.set(member, [table]);
      }
    }
    const [reached, tables] = [new Set(targets), new Set<number>()];
    for (const variable of reached) {
      for (const table of holders.get(variable) ?? []) {
        tables.add(table);
        for (const member of [...node(table).parents, table]) reached.add(member);
      }
    }
    return [...tables];
  }
}
