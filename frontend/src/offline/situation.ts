/** workspace/situation.py and decisions/outlook.py for a page: a decision network, solved. */

import { type Beliefs, type Outlook, titleOf, type Worth } from "../canvas/data";
import { utilityText } from "../moments";
import { type Case, type Numbers, pinned } from "./case";
import { at, type Diagram, type Findings, type Stage } from "./data";
import { bestOptions, Induction, type Policy } from "./induction";
import { Reliance } from "./placeholders";
import { sum } from "./rows";
import { cellCount, cellsOf } from "./runner";
import { listing, quoted } from "./wording";

const ROUNDING = 1e-13;

/** Why findings that can occur still have no answer, and the node whose finding is to blame. */
export interface Trouble extends Pick<Beliefs, "problem" | "choose"> {
  culprit?: number;
}

type Deciding = Stage & { decision: number };

const cleaned = (value: number, stake: number) => (Math.abs(value) < ROUNDING * stake ? 0 : value);

export class Situation {
  /** The decisions, in their order. */
  readonly stages: Deciding[];
  /** The findings, and each intervention on a decision as a choice that has been made. */
  private readonly findings: Findings;
  private solution: Induction | undefined;

  constructor(
    private readonly now: Case,
    readonly diagram: Diagram,
  ) {
    this.stages = diagram.stages.filter((each) => each.decision !== null).reverse() as Deciding[];
    this.findings = new Map([...now.findings, ...[...now.forced].filter(([n]) => this.decides(n))]);
  }

  private decides(node: number): boolean {
    return at(this.now.nodes, node).kind === "decision";
  }

  private name(node: number): string {
    return at(this.now.nodes, node).name;
  }

  isOpen(node: number): boolean {
    return this.decides(node) && pinned(this.findings.get(node) ?? []) < 0;
  }

  /** What each utility or sum counts for: 1, unless it is part of a sum. */
  private weights(): Map<number, number> {
    const weights = new Map<number, number>();
    for (const node of this.diagram.utilities.toReversed()) {
      const [{ kind, parents }, own] = [at(this.now.nodes, node), weights.get(node) ?? 1];
      weights.set(node, own);
      for (const [place, part] of kind === "sum" ? parents.entries() : []) {
        const weight = own * at(at(this.now.cut.tables, node), place);
        weights.set(part, (weights.get(part) ?? 0) + weight);
      }
    }
    return weights;
  }

  /** The tables for plans in which a utility is a node of one state. */
  private cpts(): number[][] {
    const ones = (table: number[]) => Array(table.length || 1).fill(1);
    const { tables } = this.now.cut;
    return tables.map((own, node) => (this.diagram.utilities.includes(node) ? ones(own) : own));
  }

  private get solved(): Induction {
    if (this.solution) return this.solution;
    const weighted = ([node, weight]: [number, number]): [number, number[]] => [
      node,
      at(this.now.cut.tables, node).map((u) => (u === -Infinity ? u : u * weight)),
    ];
    const payoffs = new Map([...this.weights()].map(weighted));
    const seen = new Map([...this.findings].filter(([node]) => !this.isOpen(node)));
    this.solution = new Induction(this.diagram, this.cpts(), payoffs, this.findings, seen);
    return this.solution;
  }

  /** The tables for the page's own plan, with each decision left to chance. */
  get byChance(): number[][] {
    const tables = this.cpts();
    for (const { decision, requisite } of this.stages) {
      const rows = cellCount(this.diagram.sizes, requisite);
      tables[decision] = Array(rows).fill(at(tables, decision)).flat();
    }
    return tables;
  }

  /** The numbers under the best policies, with a decision's parents what it turns on. */
  get acting(): Numbers {
    const { cut, possible } = this.now;
    const [nodes, tables] = [[...cut.nodes], this.byChance];
    for (const { decision, requisite } of possible ? this.stages : []) {
      const { conditions, best } = this.policy(decision);
      const rows = Array.from(cellsOf(this.diagram.sizes, requisite, conditions), (r) =>
        at(best, r),
      );
      tables[decision] = rows.flatMap((row) => row.map((_, o) => Number(o === row.indexOf(true))));
      nodes[decision] = { ...at(nodes, decision), parents: conditions };
    }
    return { ...cut, nodes, tables };
  }

  /** The last open decision of which a node is a consequence. */
  private openCause(node: number): number | undefined {
    const above = new Set([node]);
    for (const each of above) {
      for (const parent of this.decides(each) ? [] : at(this.now.cut.nodes, each).parents) {
        above.add(parent);
      }
    }
    return this.stages.findLast(({ decision }) => above.has(decision) && this.isOpen(decision))
      ?.decision;
  }

  get trouble(): Trouble | undefined {
    for (const [node, weights] of this.findings) {
      if (this.decides(node) && new Set(weights.filter(Boolean)).size > 1) {
        const advice = "Choose an option, or list those that are allowed.";
        return {
          problem: `${quoted(this.name(node))} is a decision, so it has no likelihoods. ${advice}`,
        };
      }
    }
    for (const node of [...this.findings.keys()].sort((a, b) => a - b)) {
      const cause = this.decides(node) ? undefined : this.openCause(node);
      if (cause === undefined) continue;
      const [name, decision] = [node, cause].map((each) =>
        quoted(titleOf(at(this.now.nodes, each))),
      );
      const problem =
        `${name} is a consequence of the decision ${decision}, which is still open, so it cannot ` +
        `have been seen yet. Choose an option of ${decision}, or clear the finding on ${name}.`;
      const choose = { node: this.name(cause), options: at(this.now.nodes, cause).states };
      return { problem, choose, culprit: node };
    }
    if (!this.now.possible || this.solved.expectedUtility > -Infinity) return undefined;
    const forbidden = "Every course of action may lead to an outcome that a utility forbids";
    return { problem: `${forbidden}, with -inf. Allow another option, or clear a choice.` };
  }

  policy(decision: number): Policy {
    return this.solved.policy(this.stages.find((each) => each.decision === decision) as Deciding);
  }

  /** The mean of each utility and sum, and that of its size. */
  private means(): Map<number, [mean: number, stake: number]> {
    const { runner, tables } = this.now.world;
    const families = runner.marginals(tables, this.now.findings, true) ?? [];
    const means = new Map<number, [number, number]>();
    for (const node of this.diagram.utilities) {
      const { kind, parents } = at(this.now.nodes, node);
      const parts = at(this.now.cut.tables, node).map((own, cell) => {
        const p = at(at(families, node), cell);
        const [mean, stake] = kind === "sum" ? (means.get(at(parents, cell)) ?? [0, 0]) : [p, p];
        return [mean && own * mean, stake && Math.abs(own) * stake] as const;
      });
      means.set(node, [sum(parts.map(([mean]) => mean)), sum(parts.map(([, stake]) => stake))]);
    }
    return means;
  }

  /** A decision that has been made or limited is weighed as if it were open, if it can be. */
  private options(decision: number, stake: number): Worth {
    const node = this.name(decision);
    const open = this.findings.has(decision) ? this.now.withFinding(decision, null) : this.now;
    if (!open.situation || open.trouble) return { node, values: [], best: [], conditions: [] };
    const values = open.situation.solved.expectedUtilities(decision);
    const best = bestOptions(values, stake).map((top, o) => top && at(values, o) > -Infinity);
    return {
      node,
      values: values.map((value) => (value > -Infinity ? cleaned(value, stake) : null)),
      best: best.map((top) => top && best.includes(false)),
      conditions: this.policy(decision).conditions.map((each) => titleOf(at(this.now.nodes, each))),
    };
  }

  get outlook(): Outlook {
    const { nodes } = this.now;
    const means = [...this.means()];
    const summed = new Set(nodes.flatMap(({ parents }) => parents));
    const stake = sum(means.map(([node, [, own]]) => (summed.has(node) ? 0 : own)));
    const decisions = this.stages.map(({ decision }) => decision);
    const worths = means.map(([node, mean]): Worth => {
      return { node: this.name(node), values: [cleaned(...mean)], best: [], conditions: [] };
    });
    const total = cleaned(this.solved.expectedUtility, stake);
    const open = decisions
      .filter((node) => this.isOpen(node))
      .map((node) => titleOf(at(nodes, node)));
    const [names, many] = [listing(open, 4), open.length > 1];
    if (!means.length) {
      const taken = many ? "take their first options" : "takes its first option";
      return { total, nodes: [], text: names && `There is no utility yet, so ${names} ${taken}.` };
    }
    const assumed = names && `, with ${names} taken at ${many ? "their" : "its"} best`;
    return {
      total,
      nodes: [...worths, ...decisions.map((node) => this.options(node, stake))],
      text: `Expected utility ${utilityText(total)}${assumed}.`,
    };
  }

  /** `decision_remark` of network/placeholders.py. */
  get remark(): string {
    const { cut, findings, world } = this.now;
    const { utilities } = this.diagram;
    const parents = utilities.flatMap((node) => at(cut.nodes, node).parents);
    const named = new Reliance(world, findings).mayRestOn(parents, utilities);
    return utilities.length && named ? `The expected utilities may rest on ${named}.` : "";
  }

  /** A policy that rests on placeholders hands that on to all its consequences. */
  resting(own: Beliefs["resting"]): Beliefs["resting"] {
    const { remark, now } = this;
    if (!remark) return own;
    const marked = new Set([...now.nodes.keys()].filter((node) => this.isOpen(node)));
    for (const node of marked) {
      now.cut.nodes.forEach(({ parents }, child) => {
        if (parents.includes(node)) marked.add(child);
      });
    }
    const nodes = now.nodes.filter(
      (n, at) => n.kind || marked.has(at) || own?.nodes.includes(n.name),
    );
    return { nodes: nodes.map(({ name }) => name), legend: `${own?.legend ?? "?"} ${remark}` };
  }
}
