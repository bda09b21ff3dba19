/**
 * An arrow from border to border. Python sends the course of one that bends round other cards;
 * drawing/arcs.py also takes the same straight course as here, for figures.
 */

import { html, put, svg } from "../dom";
import type { Card } from "./card";
import type { Box, Point } from "./data";

export const HEAD = 11;
/** How far a drag may stretch a detour before the arc is drawn straight. */
const STRETCH = 60;

export function centre({ left, top, right, bottom }: Box): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

/** Where the ray from a point inside a box towards another point leaves the box. */
export function border(box: Box, [cx, cy]: Point, [x, y]: Point): Point {
  const across = (x < cx ? cx - box.left : box.right - cx) / Math.abs(x - cx);
  const down = (y < cy ? cy - box.top : box.bottom - cy) / Math.abs(y - cy);
  const share = Math.min(across, down, 1) || 0;
  return [cx + (x - cx) * share, cy + (y - cy) * share];
}

function facing(box: Box, way: number): Box {
  const depth = Math.min(28, box.bottom - box.top);
  if (way > 0) return { ...box, top: box.bottom - depth };
  return way < 0 ? { ...box, bottom: box.top + depth } : box;
}

/** The ends of the straight arrow between two boxes. */
export function course(from: Box, to: Box): [Point, Point] {
  // Aim at the facing edges, so that an arc between two rows leaves below and arrives on top.
  const way = to.top - from.bottom > 16 ? 1 : from.top - to.bottom > 16 ? -1 : 0;
  const [a, b] = [centre(facing(from, way)), centre(facing(to, -way))];
  return [border(from, a, b), border(to, b, a)];
}

export class Arrow {
  protected readonly line = svg("path", { class: "bnw-arc-line" });
  private readonly head = svg("path", { class: "bnw-arc-head" });
  readonly element = svg("g", { class: "bnw-arc" }, this.line, this.head);

  /** It lies above the cards, which would cut off a short arc's. */
  caption?: HTMLElement;

  /** Write on the middle of the line, or no longer. */
  label(text?: string): void {
    this.caption?.remove();
    this.caption = text ? html("span", { class: "bnw-arc-label" }, text) : undefined;
    if (!this.caption) return;
    this.caption.hidden = this.element.hasAttribute("hidden");
    this.element.closest(".bnw-world")?.append(this.caption);
    this.placeCaption();
  }

  private placeCaption(): void {
    const line = this.line as SVGPathElement;
    if (!this.caption || !line.isConnected || !line.hasAttribute("d")) return;
    const middle = line.getTotalLength() / 2;
    const [{ x, y }, next] = [line.getPointAtLength(middle), line.getPointAtLength(middle + 1)];
    this.caption.style.translate = `${x}px ${y}px`;
    // Above a level arc, or it would hide the head of a short one.
    put(this.caption, "data-above", Math.abs(next.x - x) > 0.8 && "");
  }

  /** Go straight. Returns the path of the line. */
  draw(from: Box, to: Box): string {
    const [[fromX, fromY], [x, y]] = course(from, to);
    const share = HEAD / (Math.hypot(x - fromX, y - fromY) || 1);
    const neck: Point = [x + (fromX - x) * share, y + (fromY - y) * share];
    return this.follow([[fromX, fromY], neck, [x, y]]);
  }

  /** The points are the start, three for each quadratic bend, the head's neck, and its tip. */
  follow(points: Point[]): string {
    const [[x, y], tip] = points.slice(-2) as [Point, Point];
    const [dx, dy] = [0.4 * (y - tip[1]), 0.4 * (tip[0] - x)];
    const steps = points.slice(0, -1).map((point, at) => `${at ? " LQ"[at % 3] : "M"}${point}`);
    const path = steps.join("");
    put(this.line, "d", path);
    put(this.head, "d", `M${tip}L${x + dx},${y + dy} ${x - dx},${y - dy}Z`);
    this.placeCaption();
    return path;
  }
}

/** A course, as `follow` takes it, cut short so that its head stays outside a grown chip. */
function shortOf({ outline, growth }: Card, points: Point[]): Point[] {
  if (!growth) return points;
  const { left, top, right, bottom } = outline;
  const inside = ([x, y]: Point) => x > left && x < right && y > top && y < bottom;
  const [kept, [end]] = [points.slice(0, -2), points.slice(-1) as [Point]];
  let aim = end;
  while (kept.length > 1 && inside(kept.at(-1) as Point)) aim = kept.splice(-3).find(inside) ?? aim;
  const from = kept.at(-1) as Point;
  if (inside(from) || !inside(aim)) return points;
  const [x, y] = border({ left, top, right, bottom }, aim, from);
  const share = HEAD / (Math.hypot(x - from[0], y - from[1]) || 1);
  return [...kept, [x + (from[0] - x) * share, y + (from[1] - y) * share], [x, y]];
}

/** How far a drag has taken a card from its place. */
function shift({ at, home }: Card): Point {
  return [at[0] - home[0], at[1] - home[1]];
}

export class Arc extends Arrow {
  detour?: Point[];
  /** A point that stands out from its cards, and must be kept in view. */
  reach?: Point;
  private readonly target = svg("path", { class: "bnw-arc-target" });

  constructor(
    readonly parent: Card,
    readonly child: Card,
    editable: boolean,
    readonly lag = 0,
  ) {
    super();
    put(this.element, "role", editable ? "button" : "img");
    if (!editable) return;
    put(this.element, "tabindex", "-1");
    this.element.append(this.target);
  }

  override follow(points: Point[]): string {
    return super.follow(this.lag ? points : shortOf(this.child, points));
  }

  get hidden(): boolean {
    return this.parent.hidden || this.child.hidden;
  }

  /** Its parent, as a table names it. */
  get source(): string {
    return this.lag ? `${this.parent.name} (t-${this.lag})` : this.parent.name;
  }

  /** As intents name it. */
  get ends() {
    return { parent: this.parent, child: this.child, lag: this.lag };
  }

  route(): void {
    put(this.target, "d", this.trace());
    put(this.element, "data-informs", this.child.node.kind === "decision" && "");
    put(this.element, "aria-label", `Arc ${this.source} → ${this.child.name}`);
  }

  /** Draw it, and return the path of its line. */
  protected trace(): string {
    const { parent, child, detour } = this;
    const [[ax, ay], [bx, by]] = [shift(parent), shift(child)];
    const stretched = detour?.map(([x, y], at): Point => {
      const share = Math.min(at / (detour.length - 2), 1);
      return [x + ax + (bx - ax) * share, y + ay + (by - ay) * share];
    });
    const bends = stretched && Math.hypot(bx - ax, by - ay) < STRETCH;
    return bends ? this.follow(stretched) : this.draw(parent.box, child.box);
  }
}
