/** What a viewer has done to one pane of a page, and the intents that do it. */

import type { Answer, Args } from "../host";
import type { Case } from "./case";
import type { PageData, Tab } from "./data";
import { evidenceIntents } from "./evidence";
import { sheetOf } from "./payoffs";
import { Refusal } from "./refusal";
import { scenarioIntents } from "./scenarios";
import { enteredFinding, searching } from "./search";
import type { Sheet } from "./sheet";
import { tableIntents } from "./table";
import { Workspace } from "./workspace";

export class PageState {
  tab: Tab | undefined;
  step = 0;
  search = searching("");
  lit: number | undefined;
  private readonly intents: Record<string, (args: never) => unknown>;

  constructor(
    readonly page: PageData,
    readonly workspace = new Workspace(page),
  ) {
    const { first, history, timeline, select } = workspace;
    this.tab = page.tabs[page.tab];
    const evidence = evidenceIntents(history, select);
    this.intents = {
      ...evidence,
      ...(page.time && timeline.intents),
      "diagnose.observe": (finding: { node: string; state: string }) => {
        evidence["canvas.press"](finding);
        this.search = { ...searching(""), focus: !!this.search.text };
      },
      "diagnose.enter": ({ value }: { value: string }) => {
        const [node, state] = enteredFinding(first.nodes, value);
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
      "page.reset": () => history.change(first),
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
    return this.workspace.history.now;
  }

  /** The open tab's steps. Samples hold only for the numbers and findings that they came from. */
  get steps(): string[] {
    const { tab } = this;
    if (tab?.kind === "draws") return this.now.equals(this.workspace.first) ? tab.steps : [];
    return tab?.kind === "steps" ? tab.steps : [];
  }

  /** The node whose table is shown, or -1. */
  get tabled(): number {
    const [{ tab, now }, { interest }] = [this, this.workspace];
    if (tab?.kind !== "table") return -1;
    const node = tab.node ?? (interest ? now.place(interest) : now.nodes.length ? 0 : -1);
    const { time } = this.page;
    return time?.copies[time.numbers[tab.step ?? -1]?.[node] ?? -1] ?? node;
  }

  sheet(node: number): Sheet {
    const { sheets, history } = this.workspace;
    const sheet = sheets.get(node) ?? sheetOf(history, node, this.page.gates[node]);
    sheets.set(node, sheet);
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
      for (const [node, sheet] of this.workspace.sheets) {
        if (!sheet.current) this.workspace.sheets.delete(node);
        if (this.tabled !== before) sheet.lastTyped = undefined;
      }
    }
  }
}
