/** views/canvas/changes.py for a page: which beliefs the last finding moved most. */

import { type Beliefs, type Change, type NodeData, titlesOf } from "../canvas/data";
import { percent } from "../percent";
import type { Case } from "./case";
import { at } from "./data";

const MOST = 5;
const UNITS = 1e7;
const LEAST = UNITS / 100;
/** As in model/names.py. */
const ABSENT = /^(no|n|false|f|absent|none|off|0|normal|ok|low)$/i;

function changeOf(node: NodeData, before: number[], after: number[], doubt: string) {
  const steps = after.map((p, state) => Math.round((p - at(before, state)) * UNITS));
  const fault = (state: number) => Number(!!node.faults?.includes(at(node.states, state)));
  const far = (state: number) => Math.abs(at(steps, state));
  const absent = titlesOf(node).map((title) => Number(ABSENT.test(title)));
  const [state = 0] = [...steps.keys()]
    .filter((each) => 2 * far(each) >= LEAST)
    .sort(
      (a, b) =>
        fault(b) - fault(a) ||
        at(absent, a) - at(absent, b) ||
        far(b) - far(a) ||
        at(steps, b) - at(steps, a),
    );
  const [old, now] = [before, after].map((belief) => percent(at(belief, state)) + doubt);
  const mark = `${at(steps, state) > 0 ? "▲" : "▼"}${Math.round(far(state) / LEAST)}`;
  const change: Change = [node.name, state, mark, `${old} → ${now}`];
  return { size: Math.max(...steps.map(Math.abs)), shown: far(state), change };
}

export class Changes {
  /** The case that was shown last, and the last one with these numbers that had beliefs. */
  private shown: Case | undefined;
  private before: Case | undefined;
  private changes: Change[] = [];

  /** Turning to another step is no finding. */
  restart(now: Case): void {
    [this.shown, this.before] = [undefined, now];
  }

  /** The beliefs part, with what has changed since the last one. */
  beliefs(now: Case): Beliefs {
    const { beliefs } = now;
    const redrafted = this.shown?.numbers === now.numbers && this.shown.findings === now.findings;
    if (!redrafted) this.changes = this.sinceLast(now, beliefs.resting?.nodes ?? []);
    this.shown = now;
    return this.changes.length ? { ...beliefs, changes: this.changes } : beliefs;
  }

  private sinceLast(now: Case, resting: string[]): Change[] {
    const before = this.before?.numbers === now.numbers ? this.before : undefined;
    const [old, marginals] = [before?.marginals, now.marginals];
    this.before = marginals ? now : before;
    if (!before || !old || !marginals || !now.assumes) return [];
    const given = [before, now].flatMap(({ conditions }) => conditions.map(({ node }) => node));
    given.push(...now.nodes.filter(({ kind }) => kind).map(({ name }) => name));
    return now.nodes
      .slice(0, marginals.length)
      .map((node, n) =>
        changeOf(node, at(old, n), at(marginals, n), resting.includes(node.name) ? "?" : ""),
      )
      .filter(({ size, change }) => size >= LEAST && !given.includes(change[0]))
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST)
      .sort((a, b) => b.shown - a.shown)
      .map(({ change }) => change);
  }
}
