/** The entry point of a page that has no kernel. */

import { html } from "./dom";
import type { Answer, Args, Host } from "./host";
import { partsOf } from "./offline/parts";
import { PageState } from "./offline/state";
import { joinDeck, type Telling, turn } from "./presenting";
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
    return answer;
  }

  async sendLatest(op: string, args: Args): Promise<void> {
    await this.send(op, args);
  }
}

/** A derivation's or a sampler's steps, each shown to its end before the next. Others only scroll. */
function derivation(panel: HTMLElement): Telling {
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

const state = new PageState(JSON.parse(document.getElementById("data")?.textContent ?? ""));
const host = new PageHost(state);
const root = html("div", { class: "bnw bnw-page", "data-link": "ready", tabindex: -1 });
root.classList.toggle("bnw-over-time", !!state.page.time);
document.querySelector("main")?.replaceChildren(root);
mountShell(root, host);
joinDeck(root, derivation);
