/** The entry point of a page that has no kernel. */

import { html } from "./dom";
import type { Answer, Args, Host } from "./host";
import { partsOf } from "./offline/parts";
import { PageState } from "./offline/state";
import { mountShell } from "./shell";

class PageHost implements Host {
  readonly live = false;
  readonly signal = new AbortController().signal;
  private readonly watchers: (() => void)[] = [];
  private parts: Record<string, unknown>;

  constructor(private readonly state: PageState) {
    this.parts = partsOf(state, "");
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
    this.parts = partsOf(this.state, answer.error ?? "");
    for (const watcher of this.watchers) watcher();
    tellDeck(this.state);
    return answer;
  }

  async sendLatest(op: string, args: Args): Promise<void> {
    await this.send(op, args);
  }
}

/** A deck of slides around the page steps its derivation, and turns on a clicker's keys. */
function tellDeck({ tab, step }: PageState): void {
  const count = tab?.kind === "steps" ? tab.steps.length : 1;
  parent.postMessage({ bnwidgets: "steps", step, count }, "*");
}

function joinDeck(host: Host, state: PageState): void {
  let inDeck = false;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.bnwidgets !== "step") return;
    inDeck = true;
    root.classList.add("bnw-in-deck");
    host.send("page.step", { by: Number(data.by) || 0 });
  });
  const pass = (event: KeyboardEvent) => {
    const arrow = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const clicker = event.key === "PageUp" || event.key === "PageDown";
    if (!inDeck || !(clicker || (arrow && state.tab?.kind === "steps"))) return;
    event.preventDefault();
    event.stopPropagation();
    parent.postMessage({ bnwidgets: "key", key: event.key }, "*");
  };
  addEventListener("keydown", pass, { capture: true });
  tellDeck(state);
}

const state = new PageState(JSON.parse(document.getElementById("data")?.textContent ?? ""));
const host = new PageHost(state);
const root = html("div", { class: "bnw bnw-page", "data-link": "ready", tabindex: -1 });
document.querySelector("main")?.replaceChildren(root);
mountShell(root, host);
joinDeck(host, state);
