/** The numbers, findings and interventions of a page at one moment, with what follows from them. */

import { type Beliefs, type Finding, type NodeData, titleOf, titlesOf } from "../canvas/data";
import { stateText } from "../grid/table";
import { conflictOf } from "./conflict";
import { at, type Diagram, type Findings, type Forced } from "./data";
import { Reliance } from "./placeholders";
import type { Row } from "./rows";
import type { Runner } from "./runner";
import { Situation, type Trouble } from "./situation";
import { general } from "./wording";

export function same(a: Row | undefined, b: Row): boolean {
  return a?.length === b.length && a.every((cell, place) => cell === b[place]);
}

function sameRows(a: Map<number, Row>, b: Map<number, Row>): boolean {
  return a === b || (a.size === b.size && [...b].every(([key, row]) => same(a.get(key), row)));
}

/** The one state that a finding leaves, or -1. */
export function pinned(weights: number[]): number {
  return weights.filter(Boolean).length === 1 ? weights.findIndex(Boolean) : -1;
}

export function describe(node: NodeData, weights: number[]): Finding {
  const [title, states] = [titleOf(node), titlesOf(node)];
  const left = states.filter((_, state) => weights[state]);
  const base = { node: node.name, weights };
  if (weights.some((weight) => weight !== 0 && weight !== 1)) {
    const pairs = states.map((state, s) => `${state}: ${general(at(weights, s))}`).join(", ");
    return { ...base, kind: "likelihood", text: `${title} with likelihoods (${pairs})` };
  }
  return left.length === 1
    ? { ...base, kind: "observed", text: stateText(title, left[0]) }
    : { ...base, kind: "one-of", text: `${title} ∈ {${left.join(", ")}}` };
}

export interface Numbers {
  nodes: NodeData[];
  runner: Runner;
  diagram: Diagram | null;
  tables: number[][];
  /** By node, the rows that are not filled in. */
  unfilled: number[][];
}

/** A node that is set has its state in every row, so its table keeps the shape that plans expect. */
function intervened(numbers: Numbers, forced: Forced): Numbers {
  let { nodes, tables, unfilled } = numbers;
  for (const [node, weights] of forced) {
    const table = at(tables, node).map((_, cell) => at(weights, cell % weights.length));
    nodes = nodes.with(node, { ...at(nodes, node), parents: [] });
    [tables, unfilled] = [tables.with(node, table), unfilled.with(node, [])];
  }
  return { ...numbers, nodes, tables, unfilled };
}

const priorsOf = new WeakMap<Numbers, number[][] | null>();

export class Case {
  readonly nodes: NodeData[];
  /** The numbers under the interventions. */
  readonly cut: Numbers;
  /** Of a decision network. */
  readonly situation: Situation | null;
  private ownWorld: Numbers | undefined;
  private ownMarginals: number[][] | null | undefined;
  private ownReliance: Reliance | undefined;

  constructor(
    readonly numbers: Numbers,
    readonly findings: Findings,
    readonly forced: Forced,
    /** By node and row, what was typed into rows that cannot be used yet. */
    readonly drafts: Map<number, Row>[],
    /** By table, what the interventions set it to. */
    set: Forced = forced,
  ) {
    this.nodes = numbers.nodes;
    this.cut = intervened(numbers, set);
    this.situation = numbers.diagram && new Situation(this, numbers.diagram);
  }

  /** What questions are put to, unless there is `trouble`: each open decision is at its best. */
  get world(): Numbers {
    this.ownWorld ??= this.situation?.acting ?? this.cut;
    return this.ownWorld;
  }

  get trouble(): Trouble | undefined {
    return this.situation?.trouble;
  }

  get priors(): number[][] | null {
    const { numbers } = this;
    const priors = priorsOf.get(numbers) ?? this.under().posteriors();
    priorsOf.set(numbers, priors);
    return priors;
  }

  get assumes(): boolean {
    return this.findings.size + this.forced.size > 0;
  }

  get marginals(): number[][] | null {
    if (!this.assumes) return this.priors;
    this.ownMarginals ??= this.posteriors();
    return this.ownMarginals;
  }

  private posteriors(): number[][] | null {
    return this.trouble ? null : this.world.runner.marginals(this.world.tables, this.findings);
  }

  protected copy(
    numbers: Numbers,
    findings: Findings,
    forced: Forced,
    drafts: Map<number, Row>[],
  ): Case {
    return new Case(numbers, findings, forced, drafts);
  }

  finding(node: number): number[] | undefined {
    return this.findings.get(node);
  }

  under(findings: Findings = new Map(), forced: Forced = new Map()): Case {
    return this.copy(this.numbers, findings, forced, this.drafts);
  }

  place(name: string): number {
    return this.nodes.findIndex((node) => node.name === name);
  }

  equals({ numbers, findings, forced, drafts }: Case): boolean {
    return (
      numbers === this.numbers &&
      sameRows(findings, this.findings) &&
      sameRows(forced, this.forced) &&
      drafts.every((rows, node) => sameRows(rows, at(this.drafts, node)))
    );
  }

  /** In place of what is known or set of a node. Null clears it. */
  withFinding(node: number, weights: number[] | null, kind: "seen" | "set" = "seen"): Case {
    const maps = { seen: new Map(this.findings), set: new Map(this.forced) };
    maps[kind === "seen" ? "set" : "seen"].delete(node);
    if (weights) maps[kind].set(node, weights);
    else maps[kind].delete(node);
    return this.under(maps.seen, maps.set);
  }

  /** With these rows of a table replaced, and marked as `placeholders` or not. */
  withRows(node: number, rows: Map<number, number[]>, placeholders: boolean): Case {
    if (!rows.size) return this;
    const { tables, unfilled } = this.numbers;
    const [old, oldMarks] = [at(tables, node), at(unfilled, node)];
    const width = at(this.nodes, node).states.length;
    const table = old.map((p, cell) => rows.get(Math.floor(cell / width))?.[cell % width] ?? p);
    const rest = oldMarks.filter((row) => !rows.has(row));
    const marks = placeholders ? [...rest, ...rows.keys()].sort((a, b) => a - b) : rest;
    const edited = { tables: tables.with(node, table), unfilled: unfilled.with(node, marks) };
    return this.copy({ ...this.numbers, ...edited }, this.findings, this.forced, this.drafts);
  }

  withDrafts(node: number, rows: Map<number, Row>): Case {
    return this.copy(this.numbers, this.findings, this.forced, this.drafts.with(node, rows));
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
    const names = targets.map((node) => titleOf(at(this.nodes, node)));
    const sides = [names, this.conditions.map(({ text }) => text)].map((side) => side.join(", "));
    return `P(${sides.filter(Boolean).join(" | ")})`;
  }

  /** How answers rest on placeholder rows, where the findings can occur. */
  get reliance(): Reliance {
    this.ownReliance ??= new Reliance(this.world, this.findings);
    return this.ownReliance;
  }

  get possible(): boolean {
    const tables = this.situation?.byChance ?? this.cut.tables;
    return this.cut.runner.logTotal(tables, this.findings) > -Infinity;
  }

  get beliefs(): Beliefs {
    const { marginals, situation } = this;
    const resting = marginals ? this.reliance.marks() : undefined;
    const conflict = marginals ? undefined : conflictOf(this);
    return {
      values: marginals?.flat() ?? null,
      priors: (this.assumes && marginals && this.priors?.flat()) || null,
      findings: this.conditions,
      problem: conflict?.problem ?? "",
      conflict: conflict?.culprits.map(({ node }) => node) ?? [],
      choose: conflict?.choose,
      outlook: (marginals && situation?.outlook) || undefined,
      resting: marginals && situation ? situation.resting(resting) : resting,
    };
  }
}
