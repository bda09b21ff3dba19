/** The cards and arcs on the stage, kept in line with Python's parts. */

import { closest, html, put, svg } from "../dom";
import { Arc } from "./arc";
import { Camera } from "./camera";
import { Card } from "./card";
import {
  around,
  type Beliefs,
  type Box,
  boxOf,
  type Graph,
  type Marks,
  type NodeData,
  overlap,
  within,
} from "./data";
import { LaggedArc } from "./lags";
import type { Piece } from "./lens/folded";
import { Picture } from "./lens/picture";
import { letter } from "./lettering";
import { Notes } from "./notes";

const FEW_TAGS = 8;
const FEW = 16;
const MOST_AT_ONCE = 60;
/** Room below a fitted drawing for the list of changes, the line on utility and placeholders, and the step. */
const FOOT = { changes: 42, legend: 18, step: 31 };

export class Scene {
  readonly wires = svg("svg", { class: "bnw-wires" });
  readonly world = html("div", { class: "bnw-world" }, this.wires);
  readonly stage = html(
    "div",
    { class: "bnw-stage", role: "application", tabindex: 0, "aria-label": "Network canvas" },
    this.world,
  );
  readonly camera = new Camera(this.stage, this.world, () => {
    this.letter();
    this.paintRows();
  });
  readonly notes: Notes;
  readonly picture = new Picture(this);
  /** Called once a graph's cards and arcs are drawn, before the camera looks for them. */
  redrawn = () => {};
  /** In Python's order, then any that it has yet to list. */
  cards: Card[] = [];
  named = new Map<string, Card>();
  arcs: Arc[] = [];
  graph: Graph = {
    nodes: [],
    card: { width: 0, header: 0, row: 0, foot: 0, moments: 0 },
    examples: [],
  };
  beliefs: Beliefs | null = null;
  marks: Marks | null = null;
  /** Called when the numbers or the view have changed. */
  readonly painted: (() => void)[] = [];
  private lettered = "";
  private readonly owners = new WeakMap<Element, Card | Arc>();
  private unmark: (() => void)[] = [];
  private later = 0;

  constructor(private readonly editable: boolean) {
    this.notes = new Notes(this.world, editable);
  }

  get shown(): Card[] {
    return this.cards.filter((card) => !card.hidden);
  }

  /** The cards on the stage, those of folded groups included. */
  get pieces(): Piece[] {
    return [...this.shown, ...this.picture.folds.values()];
  }

  /** Whether it is a decision network, and so cannot run over time. */
  get hasChoices(): boolean {
    return this.cards.some(({ node }) => node.kind);
  }

  cardOf(target: Event | Element | null): Card | undefined {
    const found = target instanceof Event ? closest(target, ".bnw-card") : target;
    const owner = this.owners.get(found?.closest(".bnw-card") ?? this.stage);
    return owner instanceof Card ? owner : undefined;
  }

  arcOf(event: Event): Arc | undefined {
    const owner = this.owners.get(closest(event, ".bnw-arc") ?? this.stage);
    return owner instanceof Arc ? owner : undefined;
  }

  arcBetween(parent: string, child: string): Arc | undefined {
    return this.arcs.find((arc) => arc.source === parent && arc.child.name === child);
  }

  addCard(node: NodeData): Card {
    const card = new Card(node, this.graph.card, this.editable);
    this.owners.set(card.element, card);
    this.world.append(card.element);
    this.cards.push(card);
    this.named.set(card.name, card);
    return card;
  }

  drawGraph(graph: Graph): void {
    const [before, earlier] = [this.graph.nodes, [...this.cards]];
    const names = new Set(graph.nodes.map((node) => node.name));
    this.graph = graph;
    for (const [name, size] of Object.entries(graph.card)) {
      this.world.style.setProperty(`--${name}`, `${size}px`);
    }
    let strangers = 0;
    const listed = graph.nodes.map((node, at) => {
      // A new name in the place of one that is gone is a rename, which keeps the card.
      const old = before.length === names.size ? earlier[at] : undefined;
      const card = this.named.get(node.name) ?? (old && !names.has(old.name) ? old : undefined);
      if (!card || (!card.holds && !card.spot && `${card.at}` !== `${node.at}`)) strangers++;
      if (!card) return this.addCard(node);
      card.provisional = false;
      card.update(node);
      return card;
    });
    this.cards = [...listed, ...earlier.filter((card) => card.provisional)];
    this.named = new Map(this.cards.map((card) => [card.name, card]));
    for (const card of earlier) if (this.named.get(card.name) !== card) card.element.remove();
    this.drawAroundCards();
    this.drawBeliefs(this.beliefs);
    this.redrawn();
    this.stage.toggleAttribute("data-large", names.size > MOST_AT_ONCE);
    this.camera.foot =
      FOOT.changes + (graph.nodes.some((node) => node.unfilled || node.kind) ? FOOT.legend : 0);
    if (graph.timed) this.camera.foot += FOOT.step;
    const { view } = this.camera;
    const lost = !this.pieces.some((card) => overlap(card.box, view));
    const replaced = strangers > 1 && strangers > names.size / 2;
    if (replaced || (strangers && (lost || !this.camera.chosen))) this.fit();
    this.drawMarks(this.marks);
    this.rearranged();
  }

  /** Catch up with cards that have come on to the stage, or moved. */
  rearranged(): void {
    this.lettered = "";
    this.letter();
    this.paintRows();
  }

  /** Size the titles, whenever the graph or the step of the zoom has changed. */
  private letter(): void {
    const { pixel, far, sized } = this.camera;
    const step = `${Math.min(pixel, 6)} ${far}`;
    if (!sized || step === this.lettered) return;
    this.lettered = step;
    const grown = this.shown.filter(({ growth }) => growth);
    letter(
      this.shown,
      [...this.notes.texts, ...this.picture.folds.values()].map(({ box }) => box),
      pixel,
      far,
    );
    this.route(new Set([...grown, ...this.shown.filter(({ growth }) => growth)]));
  }

  /** The text boxes, frames and arcs, as the document has them. */
  drawAroundCards(): void {
    this.notes.draw(this.graph, this.cards);
    this.drawArcs();
  }

  private drawArcs(): void {
    const key = (parent: Card, child: Card, lag = 0) => JSON.stringify([parent, child, lag]);
    const present = (card: Card) => this.named.get(card.name) === card;
    const stale = new Set(this.arcs);
    const kept = this.arcs.filter((arc) => present(arc.parent) && present(arc.child));
    const known = new Map(kept.map((arc) => [key(arc.parent, arc.child, arc.lag), arc]));
    this.arcs = this.cards.flatMap((child, place) => [
      ...child.node.parents.map((at) => {
        const parent = this.cards[at] as Card;
        const arc = known.get(key(parent, child)) ?? new Arc(parent, child, this.editable);
        arc.detour = this.graph.detours?.[`${at},${place}`];
        return arc;
      }),
      ...(child.node.earlier ?? []).map(([at, lag, bow]) => {
        const parent = this.cards[at] as Card;
        const arc = known.get(key(parent, child, lag));
        const made = arc ?? new LaggedArc(parent, child, this.editable, lag);
        return Object.assign(made, { bow, detour: undefined });
      }),
    ]);
    // As in figures, those from earlier steps lie on top.
    this.arcs.sort((a, b) => Math.sign(a.lag) - Math.sign(b.lag));
    for (const arc of this.arcs) {
      if (stale.delete(arc)) continue;
      this.owners.set(arc.element, arc);
      this.wires.append(arc.element);
    }
    for (const arc of stale) arc.element.remove();
    this.route();
  }

  /** Redraw the arcs of some cards, or of all. */
  route(moved?: Set<Piece>): void {
    this.notes.followCards();
    for (const arc of this.picture.arcs) {
      if (!moved || moved.has(arc.parent) || moved.has(arc.child)) arc.route();
    }
  }

  drawBeliefs(beliefs: Beliefs | null): void {
    this.beliefs = beliefs;
    if (!beliefs) return;
    const findings = new Map(beliefs.findings.map((finding) => [finding.node, finding]));
    const resting = new Set(beliefs.resting?.nodes);
    let offset = 0;
    for (const card of this.cards) {
      card.paint(beliefs, offset, findings.get(card.name));
      card.rest(resting.has(card.name));
      offset += card.node.states.length;
    }
    this.paintRows();
  }

  /** Of more than a few cards, the rows in view go first, and the rest follow in batches. */
  private paintRows(): void {
    const { shown: cards, camera } = this;
    const { view } = camera;
    const many = cards.length > FEW;
    clearTimeout(this.later);
    for (const follow of this.painted) follow();
    if (cards.length > MOST_AT_ONCE && camera.far) return;
    for (const card of cards) if (!many || overlap(card.box, view)) card.paintRows();
    const catchUp = (from: number) => {
      for (const card of cards.slice(from, from + MOST_AT_ONCE)) card.paintRows();
      if (from < cards.length) this.later = setTimeout(catchUp, 0, from + MOST_AT_ONCE);
    };
    if (many) this.later = setTimeout(catchUp, 100, 0);
  }

  drawMarks(marks: Marks | null): void {
    this.marks = marks;
    for (const undo of this.unmark.splice(0)) undo();
    put(this.stage, "data-dim", !!marks?.dim && "");
    if (!marks) return;
    const set = (element: Element | undefined, name: string, value: string) => {
      if (!element) return;
      put(element, name, value);
      this.unmark.push(() => put(element, name, false));
    };
    if (marks.nodes.length > FEW_TAGS) set(this.stage, "data-crowded", "");
    for (const [name, tone, tag] of marks.nodes) {
      const card = this.named.get(name);
      card?.mark(tone, tag);
      this.unmark.push(() => card?.mark());
    }
    for (const [name, state] of marks.states) {
      const card = this.named.get(name);
      set(card?.rows[card.node.states.indexOf(state)]?.element, "data-pointed", "");
    }
    for (const [parent, child, tone] of marks.arcs) {
      set(this.arcBetween(parent, child)?.element, "data-tone", tone);
    }
    for (const [parent, child, strength] of marks.strengths) {
      set(this.arcBetween(parent, child)?.element, "style", `--weight:${0.7 + 5 * strength}`);
    }
    for (const [parent, child, text] of marks.labels) {
      const arc = this.arcBetween(parent, child);
      arc?.label(text);
      this.unmark.push(() => arc?.label());
    }
  }

  get extent(): Box | undefined {
    const boxes = [...this.pieces.map((card) => card.box), ...this.notes.boxes];
    for (const { detour = [] } of this.picture.arcs)
      boxes.push(...detour.map((at) => boxOf(at, at)));
    for (const { reach, hidden } of this.arcs)
      if (reach && !hidden) boxes.push(boxOf(reach, reach, 14));
    return boxes.length ? around(boxes) : undefined;
  }

  fit(): void {
    const { extent } = this;
    if (!extent) {
      this.camera.show(0, 0, 1);
      return;
    }
    this.camera.fit(extent);
    // Only now is it known how far the chips grow.
    const grown = this.shown.filter(({ growth }) => growth).map((card) => card.outline);
    if (grown.length) this.camera.fit(around([extent, ...grown]));
  }

  /** Bring a new card into view, without pushing out others that were all there. */
  admit(card: Card): void {
    const { camera } = this;
    const others = () => this.shown.every((each) => each === card || within(each.box, camera.view));
    const wereIn = others();
    camera.reveal(card.box);
    if (wereIn && !others()) this.fit();
  }

  /** A card and all that lead to it: an arc to any of them would close a cycle. */
  ancestors(card: Card): Set<Card> {
    const found = new Set([card]);
    for (const { node } of found) for (const at of node.parents) found.add(this.cards[at] as Card);
    return found;
  }

  /** The nearest card in a direction, with those straight ahead preferred. */
  neighbour(from: Piece, dx: number, dy: number): Piece | undefined {
    let [best, least]: [Piece | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const card of this.pieces) {
      const [x, y] = [card.at[0] - from.at[0], card.at[1] - from.at[1]];
      const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
      const cost = ahead + aside * (dx ? 4 : 1.2) + (ahead < 30 ? 1e4 : 0);
      if (ahead > 0 && cost < least) [best, least] = [card, cost];
    }
    return best;
  }
}
