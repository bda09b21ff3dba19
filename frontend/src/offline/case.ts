/** The numbers and findings of a page at one moment, with what follows from them. */

import type { Beliefs, Finding, NodeData } from "../canvas/data";
import { at, type Findings } from "./data";
import { Reliance } from "./placeholders";
import type { Runner } from "./runner";

/** The one state that a finding leaves, or -1. */
export function pinned(weights: number[]): number {
  return weights.filter(Boolean).length === 1 ? weights.findIndex(Boolean) : -1;
}

export function describe(node: NodeData, weights: number[]): Finding {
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

export class Case {
  readonly marginals: number[][] | null;
  readonly priors: number[][] | null;
  private ownReliance: Reliance | undefined;

  constructor(
    readonly nodes: NodeData[],
    readonly runner: Runner,
    readonly tables: number[][],
    readonly unfilled: number[][],
    readonly findings: Findings,
    priors?: number[][] | null,
  ) {
    this.priors = priors ?? runner.marginals(tables, new Map());
    this.marginals = findings.size ? runner.marginals(tables, findings) : this.priors;
  }

  withFindings(findings: Findings): Case {
    return new Case(this.nodes, this.runner, this.tables, this.unfilled, findings, this.priors);
  }

  /** Equal weights say nothing, so they clear the finding. */
  withFinding(node: number, weights: number[] = []): Case {
    const findings = new Map(this.findings);
    if (new Set(weights).size > 1 || weights.length === 1) findings.set(node, weights);
    else findings.delete(node);
    return this.withFindings(findings);
  }

  withRow(node: number, row: number, values: number[]): Case {
    const table = at(this.tables, node).toSpliced(row * values.length, values.length, ...values);
    const rest = at(this.unfilled, node).filter((other) => other !== row);
    const [tables, unfilled] = [this.tables.with(node, table), this.unfilled.with(node, rest)];
    return new Case(this.nodes, this.runner, tables, unfilled, this.findings);
  }

  row(node: number, row: number): number[] {
    const size = at(this.nodes, node).states.length;
    return at(this.tables, node).slice(row * size, (row + 1) * size);
  }

  described(findings: Findings = this.findings): Finding[] {
    return [...findings].map(([node, weights]) => describe(at(this.nodes, node), weights));
  }

  /** How answers under these findings, which can occur, rest on placeholder rows. */
  reliance(findings: Findings = this.findings): Reliance {
    if (findings !== this.findings) return new Reliance(this, findings);
    this.ownReliance ??= new Reliance(this, findings);
    return this.ownReliance;
  }

  /** Impossible findings, less each one that the conflict can do without. */
  private conflict(): Findings {
    const kept = new Map(this.findings);
    for (const [node, weights] of this.findings) {
      kept.delete(node);
      if (this.runner.joint(this.tables, kept, [])) kept.set(node, weights);
    }
    return kept;
  }

  get beliefs(): Beliefs {
    const conflict = this.marginals ? [] : this.described(this.conflict());
    const texts = conflict.map((finding) => finding.text).join(" and ");
    const verdict = conflict.length > 1 ? "are impossible together" : "is impossible";
    return {
      values: this.marginals?.flat() ?? null,
      priors: (this.findings.size && this.marginals && this.priors?.flat()) || null,
      findings: this.described(),
      problem: conflict.length ? `${texts} ${verdict} in this network.` : "",
      conflict: conflict.map((finding) => finding.node),
      resting: this.marginals ? this.reliance().marks() : undefined,
    };
  }
}
