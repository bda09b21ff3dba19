/** Which answers rest on placeholder rows, by the measure of inference/placeholders.py. */

import type { Beliefs } from "../canvas/data";
import type { Numbers } from "./case";
import { at, type Findings } from "./data";

const NOTABLE = 0.01 + 1e-12;
const MOST_RUNS = 16;
const MOST_NAMED = 4;

export class Reliance {
  /** By node, the probability that a placeholder row of its table is in use, if above 0. */
  private readonly weights = new Map<number, number>();
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly now: Numbers,
    private readonly findings: Findings,
  ) {
    if (!now.unfilled.some((rows) => rows.length)) return;
    now.runner.marginals(now.tables, findings, true)?.forEach((family, node) => {
      const weight = this.cells(node).reduce((sum, cell) => sum + at(family, cell), 0);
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
    return tables.length ? `This answer rests on ${this.named(tables)}.` : "";
  }

  private named(tables: number[]): string {
    const names = tables.slice(0, MOST_NAMED).map((node) => at(this.now.nodes, node).name);
    const more = tables.length > MOST_NAMED ? ` and ${tables.length - MOST_NAMED} more` : "";
    return `placeholder rows of ${names.join(", ")}${more}`;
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
    if (weights.reduce((a, b) => a + b, 0) <= NOTABLE) return [];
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
