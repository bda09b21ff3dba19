/** The numbers, findings and interventions of a page at one moment, with what follows from them. */

import type { Beliefs, Finding, NodeData } from "../canvas/data";
import { at, type Findings, type Forced } from "./data";
import { Reliance } from "./placeholders";
import type { Runner } from "./runner";

/** The one state that a finding leaves, or -1. */
export function pinned(weights: number[]): number {
  return weights.filter(Boolean).length === 1 ? weights.findIndex(Boolean) : -1;
}

function describe(node: NodeData, weights: number[]): Finding {
  const left = node.states.filter((_, state) => weights[state]);
  const base = { node: node.name, weights };
  if (weights.some((weight) => weight !== 0 && weight !== 1)) {
    const pairs = node.states.map((state, s) => `${state}: ${weights[s]}`).join(", ");
    return { ...base, kind: "likelihood", text: `${node.name} with likelihoods (${pairs})` };
  }
  return left.length === 1
    ? { ...base, kind: "observed", text: `${node.name} = ${left[0]}` }
    : { ...base, kind: "one-of", text: `${node.name} ∈ {${left.join(", ")}}` };
}

/** A copy less each entry that `holds` can do without. */
function fewest<T>(entries: Map<number, T>, holds: (some: Map<number, T>) => boolean) {
  const kept = new Map(entries);
  for (const [node, value] of entries) {
    kept.delete(node);
    if (!holds(kept)) kept.set(node, value);
  }
  return kept;
}

export interface Numbers {
  nodes: NodeData[];
  runner: Runner;
  tables: number[][];
  /** By node, the rows that are not filled in. */
  unfilled: number[][];
}

/** A node that is set has its state in every row, so its table keeps the shape that plans expect. */
function intervened(numbers: Numbers, forced: Forced): Numbers {
  const { runner } = numbers;
  let { nodes, tables, unfilled } = numbers;
  for (const [node, weights] of forced) {
    const table = at(tables, node).map((_, cell) => at(weights, cell % weights.length));
    nodes = nodes.with(node, { ...at(nodes, node), parents: [] });
    [tables, unfilled] = [tables.with(node, table), unfilled.with(node, [])];
  }
  return { nodes, runner, tables, unfilled };
}

const priorsOf = new WeakMap<Numbers, number[][] | null>();

export class Case {
  readonly nodes: NodeData[];
  /** The numbers under the interventions: what questions are put to. */
  readonly world: Numbers;
  private ownMarginals: number[][] | null | undefined;
  private ownReliance: Reliance | undefined;

  constructor(
    readonly numbers: Numbers,
    readonly findings: Findings,
    readonly forced: Forced,
  ) {
    this.nodes = numbers.nodes;
    this.world = intervened(numbers, forced);
  }

  private get priors(): number[][] | null {
    const { numbers } = this;
    const priors = priorsOf.get(numbers) ?? numbers.runner.marginals(numbers.tables, new Map());
    priorsOf.set(numbers, priors);
    return priors;
  }

  get assumes(): boolean {
    return this.findings.size + this.forced.size > 0;
  }

  get marginals(): number[][] | null {
    if (!this.assumes) return this.priors;
    this.ownMarginals ??= this.world.runner.marginals(this.world.tables, this.findings);
    return this.ownMarginals;
  }

  under(findings: Findings = new Map(), forced: Forced = new Map()): Case {
    return new Case(this.numbers, findings, forced);
  }

  /** In place of what is known or set of a node. Equal weights say nothing, so they clear it. */
  withFinding(node: number, weights: number[] = [], kind: "seen" | "set" = "seen"): Case {
    const maps = { seen: new Map(this.findings), set: new Map(this.forced) };
    maps[kind === "seen" ? "set" : "seen"].delete(node);
    if (new Set(weights).size > 1 || weights.length === 1) maps[kind].set(node, weights);
    else maps[kind].delete(node);
    return this.under(maps.seen, maps.set);
  }

  withRow(node: number, row: number, values: number[]): Case {
    const { tables, unfilled } = this.numbers;
    const table = at(tables, node).toSpliced(row * values.length, values.length, ...values);
    const rest = at(unfilled, node).filter((other) => other !== row);
    const edited = { tables: tables.with(node, table), unfilled: unfilled.with(node, rest) };
    return new Case({ ...this.numbers, ...edited }, this.findings, this.forced);
  }

  row(node: number, row: number, numbers = this.numbers): number[] {
    const size = at(this.nodes, node).states.length;
    return at(numbers.tables, node).slice(row * size, (row + 1) * size);
  }

  /** The findings and then the interventions, as model/titles.py writes them. */
  get conditions(): Finding[] {
    const described = (entries: Findings) =>
      [...entries].map(([node, weights]) => describe(at(this.nodes, node), weights));
    const set = (each: Finding) => ({ ...each, text: `do(${each.text})`, forced: true });
    return [...described(this.findings), ...described(this.forced).map(set)];
  }

  title(targets: number[]): string {
    const names = targets.map((node) => at(this.nodes, node).name);
    const sides = [names, this.conditions.map(({ text }) => text)].map((side) => side.join(", "));
    return `P(${sides.filter(Boolean).join(" | ")})`;
  }

  /** How answers rest on placeholder rows, where the findings can occur. */
  get reliance(): Reliance {
    this.ownReliance ??= new Reliance(this.world, this.findings);
    return this.ownReliance;
  }

  /** For impossible findings, those that clash, with any interventions that make them do so. */
  get conflict(): { problem: string; culprits: Finding[] } {
    const impossible = (findings: Findings, forced: Forced) =>
      this.numbers.runner.logTotal(intervened(this.numbers, forced).tables, findings) === -Infinity;
    const findings = fewest(this.findings, (some) => impossible(some, this.forced));
    const above = new Set(findings.keys());
    for (const node of above) for (const up of at(this.world.nodes, node).parents) above.add(up);
    const tablesAlone = impossible(findings, new Map());
    const bearing = new Map([...this.forced].filter(([node]) => above.has(node) && !tablesAlone));
    const forced = fewest(bearing, (some) => impossible(findings, some));
    const culprits = this.under(findings, forced).conditions;
    const texts = culprits.map(({ text }) => text);
    const seen = texts.slice(0, findings.size).join(" and ");
    const verdict = findings.size > 1 ? "are impossible together" : "is impossible";
    const cause = forced.size ? `under ${texts.slice(findings.size).join(" and ")}` : "";
    return { problem: `${seen} ${verdict} ${cause || "in this network"}.`, culprits };
  }

  get beliefs(): Beliefs {
    const { marginals } = this;
    const conflict = marginals ? undefined : this.conflict;
    return {
      values: marginals?.flat() ?? null,
      priors: (this.assumes && marginals && this.priors?.flat()) || null,
      findings: this.conditions,
      problem: conflict?.problem ?? "",
      conflict: conflict?.culprits.map(({ node }) => node) ?? [],
      resting: marginals ? this.reliance.marks() : undefined,
    };
  }
}
