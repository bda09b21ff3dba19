/**
 * An arrow from border to border, bowed if that keeps it from passing behind other cards.
 * Figures take the same course, by drawing/arcs.py.
 */

import { svg } from "../dom";
import { type Card, put } from "./card";
import { type Box, boxOf, overlap, type Point } from "./data";

const BOWS = [0, 50, -50, 100, -100, 160, -160, 230, -230, 310, -310, 400, -400];
const SAMPLES = 24;
const HEAD = 11;
const REACH = 220;
/** Past this many cards, arcs are straight. */
export const MOST_ROUTED = 150;

function centre({ left, top, right, bottom }: Box): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

/** Where the ray from a point inside a box towards another point leaves the box. */
function border(box: Box, [cx, cy]: Point, [x, y]: Point): Point {
  const across = (x < cx ? cx - box.left : box.right - cx) / Math.abs(x - cx);
  const down = (y < cy ? cy - box.top : box.bottom - cy) / Math.abs(y - cy);
  const share = Math.min(across, down, 1) || 0;
  return [cx + (x - cx) * share, cy + (y - cy) * share];
}

type Curve = [start: Point, control: Point, end: Point];

function curve(from: Box, to: Box, bow: number): Curve {
  // Aim at the facing edges, so that an arc between two rows leaves below and arrives on top.
  const way = to.top - from.bottom > 16 ? 1 : from.top - to.bottom > 16 ? -1 : 0;
  const [a, b] = [centre(facing(from, way)), centre(facing(to, -way))];
  const [[ax, ay], [bx, by]] = [a, b];
  const turn = bow / (Math.hypot(bx - ax, by - ay) || 1);
  const control: Point = [(ax + bx) / 2 + (by - ay) * turn, (ay + by) / 2 - (bx - ax) * turn];
  return [border(from, a, bow ? control : b), control, border(to, b, bow ? control : a)];
}

function facing(box: Box, way: number): Box {
  const depth = Math.min(28, box.bottom - box.top);
  if (way > 0) return { ...box, top: box.bottom - depth };
  return way < 0 ? { ...box, bottom: box.top + depth } : box;
}

function hiddenShare([[ax, ay], [cx, cy], [bx, by]]: Curve, obstacles: Box[]): number {
  let hidden = 0;
  for (let step = 1; step < SAMPLES; step++) {
    const [t, s] = [step / SAMPLES, 1 - step / SAMPLES];
    const x = s * s * ax + 2 * s * t * cx + t * t * bx;
    const y = s * s * ay + 2 * s * t * cy + t * t * by;
    const spot = { left: x - 7, right: x + 7, top: y - 7, bottom: y + 7 };
    if (obstacles.some((box) => overlap(box, spot))) hidden++;
  }
  return hidden / SAMPLES;
}

export class Arrow {
  protected readonly line = svg("path", { class: "bnw-arc-line" });
  private readonly head = svg("path", { class: "bnw-arc-head" });
  readonly element = svg("g", { class: "bnw-arc" }, this.line, this.head);

  /** Returns the path of the line. */
  draw(from: Box, to: Box, obstacles: Box[] = []): string {
    let [bow, least] = [0, Number.POSITIVE_INFINITY];
    for (const candidate of obstacles.length ? BOWS : []) {
      const course = curve(from, to, candidate);
      const tip = boxOf(course[2], course[2], HEAD / 2);
      const headless =
        overlap(boxOf(course[1], course[1], candidate ? HEAD : 0), to) ||
        obstacles.some((box) => overlap(box, tip));
      const hidden = hiddenShare(course, obstacles) + Number(headless);
      const cost = hidden ? 1 + hidden + Math.abs(candidate) / 3000 : 0;
      if (cost < least) [bow, least] = [candidate, cost];
      if (!hidden) break;
    }
    const [start, control, [x, y]] = curve(from, to, bow);
    const [fromX, fromY] = bow ? control : start;
    const scale = HEAD / (Math.hypot(x - fromX, y - fromY) || 1);
    const [dx, dy] = [(x - fromX) * scale, (y - fromY) * scale];
    const back = (side: number) => [x - dx + side * dy, y - dy - side * dx];
    const path = bow ? `M${start}Q${control} ${back(0)}` : `M${start}L${back(0)}`;
    put(this.line, "d", path);
    put(this.head, "d", `M${x},${y}L${back(0.4)} ${back(-0.4)}Z`);
    return path;
  }
}

export class Arc extends Arrow {
  private readonly target = svg("path", { class: "bnw-arc-target" });

  constructor(
    readonly parent: Card,
    readonly child: Card,
    editable: boolean,
  ) {
    super();
    put(this.element, "role", editable ? "button" : "img");
    if (!editable) return;
    put(this.element, "tabindex", "-1");
    this.element.append(this.target);
  }

  route(cards: Map<Card, Box>): void {
    const reach = boxOf(this.parent.at, this.child.at, REACH);
    const obstacles: Box[] = [];
    for (const [card, box] of cards) {
      if (card !== this.parent && card !== this.child && overlap(box, reach)) obstacles.push(box);
    }
    put(this.target, "d", this.draw(this.parent.box, this.child.box, obstacles));
    put(this.element, "aria-label", `Arc ${this.parent.name} → ${this.child.name}`);
  }
}
