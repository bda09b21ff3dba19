/** What all the panes of a page share: the case, its history and the selection. */

import { Case } from "./case";
import { Changes } from "./changes";
import { at, type PageData } from "./data";
import { History } from "./history";
import { Run } from "./run";
import { Runner } from "./runner";
import type { Sheet } from "./sheet";
import { Timeline } from "./timeline";

export class Workspace {
  readonly first: Case;
  readonly history: History;
  readonly changes = new Changes();
  readonly timeline: Timeline;
  readonly sheets = new Map<number, Sheet>();
  selection: string[] = [];
  /** The node that was selected last, even if it no longer is. */
  interest: string | undefined;

  constructor(page: PageData) {
    const { time, graph } = page;
    const nodes =
      time?.tables.map(({ node, ...own }) => ({ ...at(graph.nodes, node), ...own })) ?? graph.nodes;
    const runner = new Runner(page.plan);
    const tables = nodes.map((_, n) => (page.tables[n] ?? []).map((cell) => cell ?? -Infinity));
    const unfilled = nodes.map((_, n) => page.unfilled[n] ?? []);
    const numbers = { nodes, runner, tables, unfilled, diagram: page.diagram };
    const drafts = nodes.map(() => new Map());
    const parts = [numbers, new Map(page.evidence), new Map(page.forced), drafts] as const;
    this.first = time ? new Run(...parts, time) : new Case(...parts);
    this.history = new History(this.first);
    this.timeline = new Timeline(this.history, () => this.changes.restart(this.history.now));
    this.select(...page.selection);
  }

  readonly select = (...nodes: string[]) => {
    this.selection = nodes;
    this.interest = nodes.at(-1) ?? this.interest;
  };
}
