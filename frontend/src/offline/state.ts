/** What a viewer has done to a page, and the intents that do it. */

import type { Answer, Args } from "../host";
import { Case } from "./case";
import { Changes } from "./changes";
import { at, type PageData, type Tab } from "./data";
import { evidenceIntents } from "./evidence";
import { History } from "./history";
import { sheetOf } from "./payoffs";
import { Refusal } from "./refusal";
import { Run } from "./run";
import { Runner } from "./runner";
import { scenarioIntents } from "./scenarios";
import { enteredFinding, searching } from "./search";
import type { Sheet } from "./sheet";
import { tableIntents } from "./table";
import { Timeline } from "./timeline";

export class PageState {
  readonly first: Case;
  readonly history: History;
  readonly changes: Changes;
  readonly timeline: Timeline;
  selection: string[];
  /** The node that was selected last, even if it no longer is. */
  private interest: string | undefined;
  tab: Tab | undefined;
  step = 0;
  search = searching("");
  lit: number | undefined;
  private readonly sheets = new Map<number, Sheet>();
  private readonly intents: Record<string, (args: never) => unknown>;

  constructor(readonly page: PageData) {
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
    const history = new History(this.first);
    this.history = history;
    this.changes = new Changes();
    this.timeline = new Timeline(history, () => this.changes.restart(history.now));
    this.selection = page.selection;
    this.interest = page.selection.at(-1);
    this.tab = page.tabs[page.tab];
    const select = (...nodes: string[]) => {
      this.selection = nodes;
      this.interest = nodes.at(-1) ?? this.interest;
    };
    const evidence = evidenceIntents(history, select);
    this.intents = {
      ...evidence,
      ...(time && this.timeline.intents),
      "diagnose.observe": (finding: { node: string; state: string }) => {
        evidence["canvas.press"](finding);
        this.search = { ...searching(""), focus: !!this.search.text };
      },
      "diagnose.enter": ({ value }: { value: string }) => {
        const [node, state] = enteredFinding(nodes, value);
        evidence["page.choose"]({ node, value: state });
      },
      "diagnose.more": () => {
        this.search.pages++;
      },
      "page.search": ({ value }: { value: string }) => {
        this.search = searching(value);
      },
      "page.sort": ({ value }: { value: boolean }) => {
        if (this.tab?.kind === "marginals") this.tab.byChange = value;
      },
      ...tableIntents(history, (name) => this.sheet(this.now.place(name))),
      "workspace.select": ({ nodes }: { nodes: string[] }) => select(...nodes),
      "workspace.undo": () => history.undo(),
      "workspace.redo": () => history.redo(),
      "page.reset": () => history.change(this.first),
      "page.show": ({ tab }: { tab: number }) => {
        [this.tab, this.lit, this.search] = [page.tabs[tab], undefined, searching("")];
        this.step = 0;
      },
      ...scenarioIntents(this),
      "page.light": ({ path }: { path?: number }) => {
        this.lit = path;
      },
      "page.step": ({ by }: { by: number }) => {
        this.step = Math.max(Math.min(this.step + by, this.steps.length - 1), 0);
      },
    };
  }

  get now(): Case {
    return this.history.now;
  }

  /** The open tab's steps. Samples hold only for the numbers and findings that they came from. */
  get steps(): string[] {
    const { tab } = this;
    if (tab?.kind === "draws") return this.now.equals(this.first) ? tab.steps : [];
    return tab?.kind === "steps" ? tab.steps : [];
  }

  /** The node whose table is shown, or -1. */
  get tabled(): number {
    const { tab, now, interest } = this;
    if (tab?.kind !== "table") return -1;
    const node = tab.node ?? (interest ? now.place(interest) : now.nodes.length ? 0 : -1);
    const { time } = this.page;
    return time?.copies[time.numbers[tab.step ?? -1]?.[node] ?? -1] ?? node;
  }

  sheet(node: number): Sheet {
    const sheet = this.sheets.get(node) ?? sheetOf(this.history, node, this.page.gates[node]);
    this.sheets.set(node, sheet);
    return sheet;
  }

  /** Carry out an intent, and answer with its `result` or its `error`. */
  handle(op: string, args: Args): Answer {
    const [intent, before] = [this.intents[op], this.tabled];
    if (!intent) return { error: "That needs the live widget; an offline page cannot do it." };
    try {
      return { result: intent(args as never) };
    } catch (refusal) {
      if (refusal instanceof Refusal) return { error: refusal.message };
      throw refusal;
    } finally {
      for (const [node, sheet] of this.sheets) {
        if (!sheet.current) this.sheets.delete(node);
        if (this.tabled !== before) sheet.lastTyped = undefined;
      }
    }
  }
}
