/** panels/timeline for a page: the steps in view, and what each gesture does. */

import { titleOf, titlesOf } from "../canvas/data";
import { html } from "../dom";
import { clamp } from "../grid/table";
import type { Lines, Row, TimeWindow } from "../timeline/data";
import { describe, pinned } from "./case";
import { at, span } from "./data";
import type { History } from "./history";
import { Refusal } from "./refusal";
import type { Run } from "./run";
import { quoted } from "./wording";

interface Args {
  node: string;
  value: string;
  step?: number;
  smoothed?: boolean;
  by?: number;
  span: number;
}

/** The one state that is simply observed, or -1. */
const stateOf = (weights: number[] = []) => (weights[pinned(weights)] === 1 ? pinned(weights) : -1);

export class Timeline {
  private start = 0;
  private span: number | undefined;
  private readonly plotted = new Map<string, string>();

  /** `turned` hears when another step is chosen. */
  constructor(
    private readonly history: History,
    private readonly turned: () => void,
  ) {}

  private get run(): Run {
    return this.history.now as Run;
  }

  private choose({ step, smoothed }: Partial<Args>): void {
    const { time, steps } = this.run;
    const before = [time.step, time.smoothed].join();
    time.step = clamp(step ?? time.step, 0, steps - 1);
    time.smoothed = smoothed ?? time.smoothed;
    if (before !== [time.step, time.smoothed].join()) this.turned();
  }

  private observe({ node, value, by = 0 }: Pick<Args, "node" | "value" | "by">): void {
    const place = this.run.place(node);
    const weights = at(this.run.nodes, place).states.map((state) => Number(state === value));
    this.history.change(this.run.withFinding(place, value ? weights : null));
    this.choose({ step: this.run.time.step + by });
  }

  get intents() {
    return {
      "workspace.choose_step": (args: Args) => this.choose(args),
      "workspace.clear_step": ({ step, node }: Partial<Args>) => {
        const { run } = this;
        const findings = new Map(run.findings);
        for (const each of node ? [run.place(node)] : span(0, run.width))
          findings.delete(run.key(each, step));
        this.history.change(run.under(findings, run.forced));
      },
      "timeline.go": ({ value }: Args) => {
        if (!/^\s*-?\d+\s*$/.test(value))
          throw new Refusal(`Type a whole number of steps, not ${quoted(value)}.`);
        this.choose({ step: Number(value) });
      },
      "timeline.move": ({ by = 0 }: Args) => this.choose({ step: this.run.time.step + by }),
      "timeline.zoom": ({ span }: Args) => {
        this.span = Math.max(span, 6);
      },
      "timeline.plot": ({ node, value }: Args) => void this.plotted.set(node, value),
      "timeline.observe": (args: Args) => this.observe(args),
      "timeline.cycle": ({ node, step }: Args) => {
        this.choose({ step });
        const place = this.run.place(node);
        const next = stateOf(this.run.finding(place)) + 1;
        this.observe({ node, value: at(this.run.nodes, place).states[next] ?? "" });
      },
    };
  }

  private lines(node: number, plotted: number, steps: number[]): Lines {
    const { run } = this;
    const { states } = at(run.nodes, node);
    const drawn = (smoothed: boolean) =>
      (plotted < 0 ? [...states.keys()] : [plotted]).map((state) =>
        steps.map((step) => at(run.belief(node, step, smoothed), state)),
      );
    const now = (smoothed: boolean) => run.belief(node, run.time.step, smoothed);
    const rounded = now(true).map((p) => Math.round(p * 1e9));
    const state = plotted < 0 ? rounded.indexOf(Math.max(...rounded)) : plotted;
    return {
      filtered: drawn(false),
      smoothed: drawn(true),
      now: [state, at(now(false), state), at(now(true), state)],
      likeliest: run.likeliest(node).slice(this.start, this.start + steps.length),
    };
  }

  private row(node: number, steps: number[]): Row {
    const { run } = this;
    const own = at(run.nodes, node);
    const shades = own.states.length >= 4 && own.states.length < 25;
    const plotted = Math.max(own.states.indexOf(this.plotted.get(own.name) ?? ""), shades ? -1 : 0);
    const seen = steps.map((step) => {
      const weights = run.findings.get(run.key(node, step));
      if (!weights) return null;
      return stateOf(weights) < 0 ? describe(own, weights).text : stateOf(weights);
    });
    return {
      name: own.name,
      title: titleOf(own),
      states: own.states,
      titles: titlesOf(own),
      static: run.time.static.includes(node),
      forced: run.forced.get(node)?.indexOf(1) ?? null,
      shades,
      plotted,
      seen,
      ...(run.possible && this.lines(node, plotted, steps)),
    };
  }

  draw(usualSpan: number): HTMLElement {
    const { run } = this;
    const {
      steps,
      observed,
      problem,
      time: { step },
    } = run;
    const shown = Math.min(this.span ?? usualSpan, steps);
    const near = step - this.start >= -1 && step - this.start <= shown;
    const wanted = near ? this.start : step - Math.floor(shown / 2);
    const start = Math.min(Math.max(wanted, step - shown + 1, 0), step, steps - shown);
    this.start = start;
    const rows = span(0, run.width).map((node) => this.row(node, span(start, start + shown)));
    const answer = problem ? { problem } : { remark: run.remark, logLikelihood: run.logLikelihood };
    const view: TimeWindow = { start, span: shown, step, steps, observed, rows, ...answer };
    return html("div", { class: "bnw-stack bnw-timeline", "data-timeline": JSON.stringify(view) });
  }
}
