/** A page's network over time: the unrolled plan, run on the tables that its steps share. */

import { type Beliefs, type Finding, titleOf } from "../canvas/data";
import type { Problem } from "../timeline/data";
import { Case, describe, type Numbers, same } from "./case";
import { at, type Findings, type Forced, span, type Time } from "./data";
import { NOTABLE } from "./placeholders";
import type { Row } from "./rows";
import { sum } from "./rows";
import { count, listing, rowsText } from "./wording";

/** Its `findings` go by `key`. All the runs of a page share one `time`, and so its chosen step. */
export class Run extends Case {
  readonly width: number;
  /** The steps up to the last observation. */
  readonly observed: number;
  private readonly cpts: number[][];
  private readonly known = new Map<number, number[][] | null>();
  private ownPath: number[] | undefined;
  private ownRemark: string | undefined;
  private unobserved: Run | undefined;

  constructor(
    numbers: Numbers,
    findings: Findings,
    forced: Forced,
    drafts: Map<number, Row>[],
    readonly time: Time,
  ) {
    const width = at(time.numbers, 0).length;
    const everyTable = time.tables.flatMap(({ node }, table): [number, number[]][] => {
      const weights = forced.get(node);
      return weights ? [[table, weights]] : [];
    });
    super(numbers, findings, forced, drafts, new Map(everyTable));
    this.width = width;
    this.observed = Math.ceil((Math.max(-1, ...findings.keys()) + 1) / width);
    this.cpts = time.copies.map((table) => at(this.cut.tables, table));
  }

  protected override copy(
    numbers: Numbers,
    findings: Findings,
    forced: Forced,
    drafts: Map<number, Row>[],
  ): Run {
    return new Run(numbers, findings, forced, drafts, this.time);
  }

  get steps(): number {
    return this.time.numbers.length;
  }

  key(node: number, step = this.time.step): number {
    return step * this.width + node;
  }

  private variable(key: number): number {
    return at(at(this.time.numbers, Math.floor(key / this.width)), key % this.width);
  }

  /** The findings of the steps before this one, as the plan takes them. */
  private before(step: number): Findings {
    const earlier = [...this.findings].filter(([key]) => key < this.key(0, step));
    // A finding that allows what a node is set to says nothing more.
    const said = (key: number, weights: number[]) =>
      this.forced.has(key % this.width) ? weights.map(Math.sign) : weights;
    return new Map(earlier.map(([key, weights]) => [this.variable(key), said(key, weights)]));
  }

  private given(steps: number): number[][] | null {
    const count = Math.min(steps, this.observed);
    if (!this.known.has(count))
      this.known.set(count, this.cut.runner.marginals(this.cpts, this.before(count)));
    return this.known.get(count) ?? null;
  }

  /** Only where the observations are `possible`. */
  belief(node: number, step: number, smoothed: boolean): number[] {
    return at(
      this.given(smoothed ? this.steps : step + 1) ?? [],
      this.variable(this.key(node, step)),
    );
  }

  override get possible(): boolean {
    return !!this.given(this.steps);
  }

  get logLikelihood(): number {
    return this.cut.runner.logTotal(this.cpts, this.before(this.steps));
  }

  /** A node's states along the likeliest path, up to the last observation. */
  likeliest(node: number): number[] {
    const end = Math.max(...at(this.time.numbers, Math.max(this.observed - 1, 0)));
    const cpts = () => this.cpts.map((cpt, copy) => (copy > end ? cpt.map(() => 1) : cpt));
    this.ownPath ??= this.cut.runner.likeliest(cpts(), this.before(this.steps));
    return span(0, this.observed).map((step) =>
      at(this.ownPath ?? [], this.variable(this.key(node, step))),
    );
  }

  /** A static node's finding holds from its step on or, when smoothing, in all. */
  override finding(node: number): number[] | undefined {
    const { step, smoothed } = this.time;
    if (node >= this.width) return undefined;
    const steps = this.time.static.includes(node)
      ? span(0, smoothed ? this.steps : step + 1)
      : [step];
    return steps.map((each) => this.findings.get(this.key(node, each))).find(Boolean);
  }

  override withFinding(
    node: number,
    weights: number[] | null,
    kind: "seen" | "set" = "seen",
  ): Case {
    const [seen, set] = [new Map(this.findings), new Map(this.forced)];
    const steps = this.time.static.includes(node) ? span(0, this.steps) : [this.time.step];
    const found = kind === "seen" ? weights : null;
    if (found ? !same(this.finding(node), found) : this.finding(node)) {
      for (const step of steps) seen.delete(this.key(node, step));
      if (found) seen.set(this.key(node), found);
    }
    if (weights && !found) set.set(node, weights);
    else set.delete(node);
    return this.under(seen, set);
  }

  override get conditions(): Finding[] {
    const seen = span(0, this.width).flatMap((node): [number, number[]][] => {
      const weights = this.finding(node);
      return weights ? [[node, weights]] : [];
    });
    return new Case(this.numbers, new Map(seen), this.forced, this.drafts).conditions;
  }

  private atStep(smoothed: boolean): number[][] {
    return span(0, this.width).map((node) => this.belief(node, this.time.step, smoothed));
  }

  override get marginals(): number[][] | null {
    return this.possible ? this.atStep(this.time.smoothed) : null;
  }

  override get priors(): number[][] {
    this.unobserved ??= this.copy(this.numbers, new Map(), new Map(), this.drafts);
    return this.unobserved.atStep(true);
  }

  /** The first observation that an intervention rules out, as network/observing.py says it. */
  private clash(): Problem | undefined {
    for (const [node, set] of [...this.forced].sort(([a], [b]) => a - b)) {
      const [own, state] = [at(this.nodes, node), set.indexOf(1)];
      for (const step of span(0, this.observed)) {
        const weights = this.findings.get(this.key(node, step));
        if (weights?.[state] !== 0) continue;
        const text =
          `At step ${step}, \`do\` sets ${own.name} = ${own.states[state]}, which the ` +
          "observation rules out. Clear one of them.";
        return { text, step, findings: [[own.name, describe(own, weights).text]] };
      }
    }
  }

  /** `_impossible` of temporal/solving.py. */
  get problem(): Problem | undefined {
    if (this.possible) return undefined;
    const clash = this.clash();
    if (clash) return clash;
    const step = span(0, this.steps).findIndex((each) => !this.given(each + 1));
    const described = (weightsOf: (node: number) => number[] | undefined) =>
      span(0, this.width).flatMap((node) => {
        const weights = weightsOf(node);
        return weights ? [describe(at(this.nodes, node), weights)] : [];
      });
    const own = (node: number) => this.findings.get(this.key(node, step));
    const past = (node: number) => step > 0 && this.time.static.includes(node);
    const all = described((node) =>
      !this.forced.has(node) ? own(node) : past(node) ? undefined : this.forced.get(node),
    );
    const findings = described(own).map(({ node, text }): [string, string] => [node, text]);
    const seen = listing(
      all.map(({ text }) => text),
      16,
    );
    const verdict = all.length > 1 ? "are impossible together" : "is impossible";
    const after =
      this.before(step).size || (step && this.forced.size) ? ", after the steps before it" : "";
    const text =
      `At step ${step}, ${seen} ${verdict}${after}. Steps count from 0. Correct or clear an ` +
      "observation, or change the zeros in the tables that give it probability 0.";
    return { text, step, findings };
  }

  /** `time_remark` of network/placeholders.py. */
  get remark(): string {
    this.ownRemark ??= this.cut.unfilled.some((rows) => rows.length) ? this.placeholders() : "";
    return this.ownRemark;
  }

  private placeholders(): string {
    const families = this.cut.runner.marginals(this.cpts, this.before(this.steps), true) ?? [];
    const uses = this.time.tables.map(({ node }, table) => {
      const [width, rows] = [at(this.nodes, node).states.length, at(this.cut.unfilled, table)];
      const own = families.filter((_, copy) => this.time.copies[copy] === table);
      const shares = rows.map((row) =>
        sum(own.flatMap((cells) => cells.slice(row * width, (row + 1) * width))),
      );
      const whole = rows.length * width === at(this.cut.tables, table).length;
      const step = this.time.numbers.findIndex((all) => this.time.copies[at(all, node)] === table);
      const name = `table of ${titleOf(at(this.nodes, node))}`;
      const title =
        table === node ? `the ${name}` : `the initial ${name}${step ? ` for step ${step}` : ""}`;
      const text = whole ? title : `${rowsText(shares.filter(Boolean).length)} of ${title}`;
      return { node, step, total: sum(shares), text };
    });
    if (sum(uses.map(({ total }) => total)) <= NOTABLE) return "";
    const used = uses
      .filter(({ total }) => total)
      .sort((a, b) => a.node - b.node || a.step - b.step);
    return `These beliefs may rest on placeholder rows: ${listing(
      used.map(({ text }) => text),
      4,
    )}.`;
  }

  /** `caption` of workspace/timeline.py. */
  private get caption(): string {
    const { step, smoothed } = this.time;
    if (!this.observed) return `Step ${step}, with nothing observed`;
    if (step >= this.observed)
      return `Step ${step}, predicted from the observations up to step ${count(this.observed - 1)}`;
    return smoothed
      ? `Step ${step}, smoothed: given all the observations`
      : `Step ${step}, filtered: given the observations so far`;
  }

  override get beliefs(): Beliefs {
    const { marginals, problem, conditions, steps } = this;
    const { step, smoothed } = this.time;
    const names = this.nodes.slice(0, this.width).map(({ name }) => name);
    const nodes =
      marginals && this.remark
        ? names.filter((name) => !conditions.some(({ node }) => node === name))
        : [];
    return {
      values: marginals?.flat() ?? null,
      priors: this.assumes && marginals ? this.priors.flat() : null,
      findings: conditions,
      problem: problem?.text ?? "",
      conflict: [],
      resting: nodes.length ? { nodes, legend: `? ${this.remark}` } : undefined,
      time: { step, steps, smoothed, text: this.caption, impossible: problem?.step ?? null },
    };
  }
}
