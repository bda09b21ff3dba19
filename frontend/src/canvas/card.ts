/** One node's card. It writes to the page only what has changed. */

import { html, put } from "../dom";
import { momentsText } from "../moments";
import {
  type Beliefs,
  type Box,
  type Finding,
  type Geometry,
  type NodeData,
  type Point,
  titlesOf,
} from "./data";
import { KINDS, pays } from "./kinds";
import { ems } from "./lettering";
import { Row } from "./row";
import { paintWorth } from "./worth";

const BADGES = { observed: "observed", "one-of": "one of", likelihood: "likelihood" };

export class Card {
  readonly element = html("div", { class: "bnw-card", role: "group", tabindex: -1 });
  private readonly heading = html("span");
  readonly body = html("div", { class: "bnw-card-states" });
  private readonly strip = html("div", { class: "bnw-card-strip" });
  private readonly badge = html("span", { class: "bnw-card-finding" });
  private readonly tag = html("span", { class: "bnw-card-tag" });
  private readonly drafts = html("span", { class: "bnw-card-drafts" });
  private readonly moments = html("div", { class: "bnw-card-moments" });
  private role: HTMLElement | undefined;
  private fixed: HTMLElement | undefined;
  private group: HTMLElement | undefined;
  private stripes = "";
  private built = "";
  private lettered = "";
  private resting = false;
  private madeRows: Row[] | undefined;
  /** The numbers that the rows have yet to show. */
  private due: [beliefs: Beliefs, offset: number] | undefined;
  /** The title, in the pieces that a line may not break. */
  words: string[] = [];
  at: Point = [Number.NaN, Number.NaN];
  /** Its place in a focused or folded view, which the document does not hold. */
  spot: Point | undefined;
  /** Outside the focus, or in a folded group. */
  hidden = false;
  /** How far its chip has grown past each edge of `box`. */
  growth: Box | undefined;
  finding: Finding | undefined;
  /** Gestures that have moved or made the card and that Python has yet to confirm. */
  holds = 0;
  /** Drawn ahead of Python, which has not listed it yet. */
  provisional = false;

  constructor(
    public node: NodeData,
    private readonly geometry: Geometry,
    editable: boolean,
  ) {
    const head = html("div", { class: "bnw-card-head" }, this.heading);
    this.element.append(head, this.body, this.strip, this.badge, this.tag, this.drafts);
    const handle = { class: "bnw-handle", title: "Drag to another node to draw an arc" };
    if (editable) this.element.append(html("div", handle));
    this.update(node);
  }

  get name(): string {
    return this.node.name;
  }

  get title(): string {
    return this.words.join("");
  }

  /** In an intent, a card stands for whatever its name is when the intent leaves. */
  toJSON(): string {
    return this.name;
  }

  /** Made on first use: most chips of a large network are never opened. */
  get rows(): Row[] {
    if (!this.madeRows) {
      const { name, states, faults } = this.node;
      this.madeRows = (pays(this.node) ? [] : titlesOf(this.node)).map((title, at) => {
        const state = states[at] as string;
        const fault = !!faults?.includes(state);
        const words = [`${name} = ${state}`, title !== state && title];
        return new Row(words.filter(Boolean).join(", "), title, fault);
      });
      this.body.append(...this.madeRows.map((row) => row.element));
      if (this.node.numeric) {
        const letters = titlesOf(this.node).reduce((most, { length }) => Math.max(most, length), 1);
        this.body.style.setProperty("--letters", `${letters}`);
      }
      if (this.node.kind || this.node.numeric?.within) this.body.append(this.moments);
    }
    return this.madeRows;
  }

  get caveat(): string {
    const { unfilled, drafts } = this.node;
    const remarks = [
      unfilled && "Its table has rows that are not filled in.",
      !unfilled && this.resting && "Its numbers rest on placeholder rows of other tables.",
      drafts && "Its table has draft rows, which are not in use.",
    ];
    return remarks.filter(Boolean).join(" ");
  }

  /** In words, what the marks on the card mean and what has no mark. */
  get details(): string[] {
    const { kind, role, cost, group, tags, properties = [] } = this.node;
    const lines = [
      kind && `${KINDS[kind][0]}.`,
      this.node.static && "Static: one node for all the steps.",
      role && (role === "target" ? "A target of diagnosis." : "A test."),
      cost !== undefined && `Cost: ${cost}.`,
      group && `Group: ${group}.`,
      tags && `Tags: ${tags.join(", ")}.`,
      ...properties.map(([name, text]) => `${name}: ${text}`),
    ];
    return lines.flatMap((line) => line || []);
  }

  private describe(): void {
    const { label, note } = this.node;
    const words = [label, note, ...this.details, this.caveat].filter(Boolean).join(" ");
    put(this.element, "aria-description", words || false);
  }

  /** Mark the numbers as resting on placeholder rows, or not. */
  rest(resting: boolean): void {
    if (resting === this.resting) return;
    this.resting = resting;
    put(this.element, "data-resting", resting && "");
    this.describe();
  }

  get header(): number {
    return this.node.header ?? this.geometry.header;
  }

  get height(): number {
    const { row, foot, moments } = this.geometry;
    const { kind, numeric, states } = this.node;
    const hasFoot = kind ? kind === "decision" : numeric?.within;
    return this.header + row * states.length + foot + (hasFoot ? moments : 0);
  }

  get home(): Point {
    return this.spot ?? this.node.at;
  }

  get box(): Box {
    const [x, y] = this.at;
    const [across, down] = [this.geometry.width / 2, this.height / 2];
    return { left: x - across, right: x + across, top: y - down, bottom: y + down };
  }

  update(node: NodeData): void {
    this.node = node;
    const { name, words, note, kind, states, faults, unfilled } = node;
    const built = JSON.stringify([
      name,
      words,
      note,
      kind,
      states,
      titlesOf(node),
      faults,
      this.height,
    ]);
    const changed = built !== this.built;
    if (changed) {
      this.built = built;
      this.madeRows = undefined;
      this.body.replaceChildren();
      this.showTitle();
      this.element.style.setProperty("--header", node.header ? `${node.header}px` : null);
      this.element.ariaLabel = name;
      this.element.style.height = `${this.height}px`;
      this.moments.replaceChildren();
      put(this.element, "data-kind", kind);
      put(this.element, "data-note", !!note && "");
    }
    this.describe();
    put(this.element, "data-numeric", !!node.numeric && "");
    put(this.element, "data-colour", node.colour);
    this.element.style.setProperty("--colour", node.colour ?? null);
    this.role = this.extra(this.role, "bnw-card-role", !!node.role);
    this.fixed = this.extra(this.fixed, "bnw-card-static", !!node.static);
    put(this.element, "data-role", node.role);
    put(this.element, "data-unfilled", !!unfilled && "");
    const drafts = node.drafts ? "! draft" : "";
    if (drafts !== this.drafts.textContent) this.drafts.textContent = drafts;
    put(this.element, "title", false); // The pointer writes it afresh on its way in.
    const at = this.holds ? this.at : this.home;
    if (changed || at[0] !== this.at[0] || at[1] !== this.at[1]) this.place(at);
  }

  /** A part that most cards lack, and so is made only when wanted. */
  private extra(part: HTMLElement | undefined, kind: string, wanted: boolean) {
    if (wanted) return part ?? this.element.appendChild(html("span", { class: kind }));
    part?.remove();
    return undefined;
  }

  /** Name the group on the card, for want of a frame. */
  showGroup(wanted: boolean): void {
    this.group = this.extra(this.group, "bnw-card-group", wanted);
    this.group?.replaceChildren(this.node.group?.split("/").at(-1) ?? "");
  }

  /** Its own title, unless another is given. */
  showTitle(words = this.node.words ?? [this.name]): void {
    this.words = words;
    const joins = (word: string, at: number) => at < words.length - 1 && !word.endsWith(" ");
    const pieces = words.flatMap((word, at) => (joins(word, at) ? [word, html("wbr")] : word));
    this.heading.replaceChildren(...pieces);
    this.heading.normalize();
  }

  /** Set the size of the title's type, and how far a chip reaches past each edge of the card. */
  letter(size: number, reach?: Box): void {
    this.growth = reach;
    const lettered = JSON.stringify([size, reach, this.height]);
    if (lettered === this.lettered) return;
    this.lettered = lettered;
    this.heading.style.fontSize = `${size}px`;
    Object.assign(this.element.style, {
      margin: reach ? `${-reach.top}px ${-reach.left}px` : "",
      minWidth: reach ? `${this.geometry.width + reach.left + reach.right}px` : "",
      minHeight: reach ? `${this.height + reach.top + reach.bottom}px` : "",
    });
  }

  /** Its box as it is drawn, which for a chip may have grown. */
  get outline(): Box {
    const { box, growth } = this;
    if (!growth) return box;
    const [left, top] = [box.left - growth.left, box.top - growth.top];
    return { left, top, right: box.right + growth.right, bottom: box.bottom + growth.bottom };
  }

  place(at: Point): void {
    this.at = at;
    const { left, top } = this.box;
    this.element.style.left = `${left}px`;
    this.element.style.top = `${top}px`;
  }

  /** Take the numbers that start at `offset` in the flat lists; `paintRows` shows them in full. */
  paint(beliefs: Beliefs, offset: number, finding?: Finding): void {
    const { conflict } = beliefs;
    const values = beliefs.values ?? beliefs.sampled?.values;
    this.due = [beliefs, offset];
    this.paintStrip(values?.slice(offset, offset + this.node.states.length) ?? []);
    if (!finding && !this.finding) return;
    this.finding = finding;
    const clashes = conflict.includes(this.name);
    put(this.element, "data-finding", finding?.kind);
    put(this.element, "data-conflict", clashes && "");
    put(this.element, "data-forced", !!finding?.forced && "");
    const chosen = this.node.kind && finding?.kind === "observed" && "chosen";
    const kind = chosen || (finding?.forced ? "do" : finding && BADGES[finding.kind]);
    const badge = clashes ? "conflict" : (kind ?? "");
    if (this.badge.textContent !== badge) this.badge.textContent = badge;
  }

  paintRows(): void {
    const { due, finding } = this;
    if (!due) return;
    this.due = undefined;
    const [{ values, priors, sampled, outlook }, offset] = due;
    if (this.node.kind) {
      paintWorth(this.node, this.rows, this.moments, outlook, finding);
      this.measureFoot();
      return;
    }
    const sign = sampled?.values && finding?.kind !== "observed" ? "≈" : "";
    this.rows.forEach((row, at) => {
      const prior = finding?.kind === "observed" ? undefined : priors?.[offset + at];
      const value = (values ?? sampled?.values)?.[offset + at];
      row.paint(value ?? Number.NaN, prior ?? Number.NaN, finding, finding?.weights[at] ?? 1, sign);
    });
    const within = this.node.numeric?.within;
    if (!within) return;
    const belief = (values ?? sampled?.values)?.slice(offset, offset + within.length) ?? [];
    const text = sign + momentsText(within, belief);
    if (text !== this.moments.textContent) this.moments.textContent = text;
    this.measureFoot();
  }

  /** The foot's type shrinks to fit; see numeric.css. Its digits all have one width. */
  private measureFoot(): void {
    const marks = `${this.moments.hasAttribute("data-best") ? "★ " : ""}${this.resting ? "?" : ""}`;
    const text = this.moments.textContent.replace(/\d/g, "0") + marks;
    this.moments.style.setProperty("--ems", `${ems(text)}`);
  }

  /** A chip has one stacked bar in place of its rows. */
  private paintStrip(values: number[]): void {
    let end = 0;
    const stops = values.map((value, at) => {
      end += value;
      return `var(--bnw-stripe-${at % 3}) 0 ${Math.round(100 * end)}%`;
    });
    const stripes = stops.length ? `linear-gradient(90deg,${stops})` : "";
    if (stripes !== this.stripes) this.strip.style.backgroundImage = stripes;
    this.stripes = stripes;
  }

  mark(tone?: string, tag = ""): void {
    put(this.element, "data-tone", tone);
    this.tag.textContent = tag;
  }

  /** Which state's row holds this element; -1 for none. */
  rowAt(target: EventTarget | null): number {
    return this.rows.findIndex((row) => target instanceof Node && row.element.contains(target));
  }
}
