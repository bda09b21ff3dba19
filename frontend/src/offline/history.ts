/** The cases before and after the present one, and what the last change did. */

import type { Case } from "./case";

const MAX_STEPS = 500;

export class History {
  readonly past: Case[] = [];
  notice = { text: "", warning: false };
  private future: Case[] = [];
  private gesture: string | undefined;

  constructor(public now: Case) {}

  say(text: string, warning = false): void {
    this.notice = { text, warning };
  }

  /** Successive changes of one `gesture` are one step, and one that changes nothing is none. */
  change(next: Case, notice = "", gesture?: string): void {
    if (notice) this.say(notice);
    if (next.equals(this.now)) return;
    if (!gesture || gesture !== this.gesture) this.past.push(this.now);
    if (this.past.length > MAX_STEPS) this.past.shift();
    [this.now, this.future, this.gesture] = [next, [], gesture];
    this.say(notice);
  }

  undo(): void {
    this.travel(this.past, this.future, "Undone.");
  }

  redo(): void {
    this.travel(this.future, this.past, "Redone.");
  }

  private travel(from: Case[], to: Case[], notice: string): void {
    const next = from.pop();
    if (!next) return;
    to.push(this.now);
    [this.now, this.gesture] = [next, undefined];
    this.say(notice);
  }
}
