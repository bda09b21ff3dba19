/** A host backed by a Python kernel, through anywidget's model. */

import { type Checked, type Checksums, wrongModels } from "./delivery";
import { type Answer, type Args, type Host, uniqueId } from "./host";
import { whenReleased } from "./presses";
import { onSwitch, seenPanel } from "./snapshot";

export interface Model extends Checked {
  on(event: string, callback: (message: never) => void): void;
  off(event: string, callback: (message: never) => void): void;
  send(content: unknown, callbacks?: unknown, buffers?: ArrayBuffer[]): void;
}

export type Link = "ready" | "busy" | "silent" | "lost" | "fault";

/** Jupyter's server drops the connection on a message of 10 MiB. */
const PIECE_BYTES = 4 * 2 ** 20;
const BUSY_MS = 400;
const SILENT_MS = 8000;
const POLL_MS = 50;
const LAST_ANSWER_MS = 60_000;

export class KernelHost implements Host {
  readonly live = true;
  private readonly watchers: (() => void)[] = [];
  private readonly pending = new Map<string, (answer: Answer<never>) => void>();
  /** The ops that have a request in flight, each with the arguments that wait behind it. */
  private readonly latest = new Map<string, Args | null>();
  private readonly copy = uniqueId();
  private lost = false;
  private behind = false;
  private acted = false;
  private timers: number[] = [];

  constructor(
    private readonly model: Model,
    readonly signal: AbortSignal,
    private readonly root: HTMLElement,
    private readonly report: (link: Link, detail?: string) => void,
  ) {
    this.listen("change:_answer", () => this.update());
    this.listen("msg:custom", (message) => this.check(message));
    this.announce(true);
    onSwitch(root, () => this.announce(true)); // Python then checks afresh, and hears of it.
    root.addEventListener("pointerleave", () => this.flush());
    root.addEventListener("keydown", (e) => /^(Control|Meta)$/.test(e.key) && this.flush(), true);
    const leave = () => {
      this.announce(false);
      this.awaitLastAnswers(Date.now() + LAST_ANSWER_MS);
    };
    signal.addEventListener("abort", () => queueMicrotask(leave));
    this.listen("change:_stale", () => report("ready"));
    if (model.get("_stale")) report("ready");
    this.listen("comm_live_update", () => this.lose());
    this.listen("comm:close", () => this.lose());
  }

  /** Python lets a widget rest while no copy of it is on the page. */
  private announce(shown: boolean): void {
    this.tell({ copy: this.copy, shown });
  }

  /** Compare the page with what Python sent. Until they agree, its numbers show as out of date. */
  private async check({ check, models }: { check: number; models: Checksums }): Promise<void> {
    const wrong = await wrongModels(this.model, models);
    if (wrong.length) this.report("busy");
    else if (this.behind) this.report("ready");
    this.behind = wrong.length > 0;
    this.tell({ check, wrong, seen: seenPanel(this.model, this.root) });
  }

  /** A save may follow, so the snapshot must not wait for the widget to rest. */
  private flush(): void {
    if (!this.acted) return;
    this.acted = false;
    this.tell({ flush: true, seen: !this.pending.size && seenPanel(this.model, this.root) });
  }

  private tell(message: object): void {
    try {
      this.model.send(message);
    } catch {
      // With no kernel there is nobody to tell.
    }
  }

  /** A widget asks for a last draft as it leaves, just when anywidget drops all its listeners. */
  private awaitLastAnswers(until: number): void {
    this.update();
    if (!this.pending.size || this.lost || Date.now() > until) return;
    setTimeout(() => this.awaitLastAnswers(until), POLL_MS);
  }

  private lose(): void {
    this.lost = true;
    this.restartClock();
    this.report("lost");
  }

  listen(event: string, callback: (message: never) => void): void {
    this.model.on(event, callback);
    this.signal.addEventListener("abort", () => this.model.off(event, callback));
  }

  shows(part: string): boolean {
    return this.model.get(`_${part}`) !== "null";
  }

  watch<T>(part: string, draw: (data: T | null) => void): void {
    let drawn: unknown;
    const watcher = () => {
      const text = this.model.get(`_${part}`) as string;
      if (text === drawn) return;
      drawn = text;
      draw(JSON.parse(text));
    };
    this.watchers.push(watcher);
    this.listen(`change:_${part}`, () => this.update());
    watcher();
  }

  send<T>(op: string, args: Args = {}, upload?: ArrayBuffer): Promise<Answer<T>> {
    // What waits goes first, so that intents reach Python in the order they were made.
    for (const [waitingOp, waiting] of this.latest) {
      if (!waiting) continue;
      this.latest.set(waitingOp, null);
      this.request(waitingOp, waiting);
    }
    return this.request(op, args, upload);
  }

  async sendLatest(op: string, args: Args): Promise<void> {
    const inFlight = this.latest.has(op);
    this.latest.set(op, inFlight ? args : null);
    if (inFlight) return;
    await this.request(op, args);
    const next = this.latest.get(op);
    this.latest.delete(op);
    if (next) await this.sendLatest(op, next);
  }

  private request<T>(op: string, args: Args, upload?: ArrayBuffer): Promise<Answer<T>> {
    const id = uniqueId();
    this.acted = true;
    return new Promise((resolve) => {
      this.pending.set(id, resolve);
      if (this.pending.size === 1) this.restartClock();
      try {
        let start = 0;
        do {
          const piece = upload?.slice(start, start + PIECE_BYTES);
          start += PIECE_BYTES;
          const more = start < (upload?.byteLength ?? 0);
          this.model.send({ id, op, args, more }, undefined, piece ? [piece] : []);
        } while (start < (upload?.byteLength ?? 0));
      } catch {
        this.lose();
      }
    });
  }

  /** Draw changed parts in the order they were watched, and only then deliver the answer. */
  private update(): void {
    const answer = JSON.parse(this.model.get("_answer") as string);
    whenReleased(() => {
      if (!this.signal.aborted) for (const watcher of this.watchers) watcher();
      this.deliver(answer);
    });
  }

  private deliver(answer: Answer<never> & { id: string; fault?: boolean }): void {
    const resolve = this.pending.get(answer?.id);
    if (!resolve) return;
    // Python answers in order, so whatever was asked earlier has had its answer dropped.
    for (const [id, earlier] of this.pending) {
      this.pending.delete(id);
      if (id === answer.id) break;
      earlier({ error: "Jupyter dropped the answer." });
    }
    this.lost = false;
    this.restartClock();
    if (answer.fault) console.error(`bnwidgets: ${answer.error}`);
    this.report(answer.fault ? "fault" : "ready", answer.error);
    resolve(answer);
  }

  private restartClock(): void {
    const waiting = this.pending.size > 0 && !this.lost;
    this.root.toggleAttribute("data-waiting", waiting);
    this.timers.forEach(clearTimeout);
    this.timers = waiting
      ? [
          setTimeout(() => this.report("busy"), BUSY_MS),
          setTimeout(() => this.report("silent"), SILENT_MS),
        ]
      : [];
  }
}
