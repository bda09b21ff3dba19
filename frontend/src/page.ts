/** The entry point of a page that has no kernel. */

import { html } from "./dom";
import type { Answer, Args, Host } from "./host";
import type { PageData } from "./offline/data";
import { panesOf, widthOf } from "./offline/panes";
import { partsOf } from "./offline/parts";
import { PageState } from "./offline/state";
import { Workspace } from "./offline/workspace";
import { joinDeck, type Telling, turn } from "./presenting";
import { mountShell } from "./shell";

class PageHost implements Host {
  readonly live = false;
  readonly signal = new AbortController().signal;
  private readonly watchers: (() => void)[] = [];
  private parts: Record<string, unknown> = {};

  constructor(readonly state: PageState) {}

  redraw(error = ""): void {
    this.parts = partsOf(this.state, error, states);
    for (const watcher of this.watchers) watcher();
  }

  shows(part: string): boolean {
    return (this.parts[part] ?? null) !== null;
  }

  watch<T>(part: string, draw: (data: T | null) => void): void {
    let drawn: string | undefined;
    const watcher = () => {
      const data = (this.parts[part] ?? null) as T | null;
      const text = JSON.stringify(data);
      if (text === drawn) return;
      drawn = text;
      draw(data);
    };
    this.watchers.push(watcher);
    watcher();
  }

  /** Answers after the gesture's own handler has finished, as a kernel would. */
  async send<T>(op: string, args: Args = {}): Promise<Answer<T>> {
    await Promise.resolve();
    const answer = this.state.handle(op, args) as Answer<T>;
    for (const host of hosts) host.redraw(host === this ? answer.error : "");
    return answer;
  }

  async sendLatest(op: string, args: Args): Promise<void> {
    await this.send(op, args);
  }
}

/** A derivation's or a sampler's steps, each shown to its end before the next. Others only scroll. */
function derivation(host: PageHost, panel: HTMLElement): Telling {
  const { state } = host;
  const last = () => state.steps.length - 1;
  const go = (step: number) => {
    if (step < 0 || step > last() || step === state.step) return false;
    host.send("page.step", { by: step - state.step });
    return true;
  };
  const scrolls = (by: number) => !state.steps.length || (by > 0 && state.tab?.kind === "steps");
  return {
    move: (by) => (scrolls(by) && turn(panel, by)) || go(state.step + by),
    rest(atEnd) {
      if (!state.steps.length) panel.scrollTop = atEnd ? panel.scrollHeight : 0;
      go(atEnd ? last() : 0);
    },
  };
}

const page: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const workspace = new Workspace(page);
const states = panesOf(page).map((pane) => new PageState(pane, workspace));
const hosts = states.map((state) => new PageHost(state));
const panes = hosts.map((host) => {
  const root = html("div", { class: "bnw bnw-page", "data-link": "ready", tabindex: -1 });
  root.classList.toggle("bnw-over-time", !!page.time);
  root.style.flexBasis = `${widthOf(host.state)}px`;
  return { host, root };
});
const row = html("div", { class: "bnw-panes" }, ...panes.map(({ root }) => root));
document.querySelector("main")?.replaceChildren(row);
for (const { host, root } of panes) {
  host.redraw();
  mountShell(root, host);
}
joinDeck(panes.map(({ host, root }) => [root, (panel) => derivation(host, panel)]));
