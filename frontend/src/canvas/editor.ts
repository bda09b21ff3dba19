/** The selection, the focus and the gestures under way, and the intents that they become. */

import { inTextField, isFocused, put } from "../dom";
import { type Answer, type Args, type Host, uniqueId } from "../host";
import { type Arc, Arrow } from "./arc";
import { Card } from "./card";
import { around, boxOf, type Kind, type NodeData, type Point } from "./data";
import { KINDS, pays } from "./kinds";
import { LOOP, loop } from "./lags";
import { Lens } from "./lens/lens";
import { rename } from "./rename";
import type { Scene } from "./scene";
import type { TextBox } from "./textbox";

type Focusable = HTMLElement | SVGElement;
export type Movable = Card | TextBox;

export function parted(items: Movable[]): [Card[], TextBox[]] {
  const texts = items.filter((item): item is TextBox => !(item instanceof Card));
  return [items.filter((item) => item instanceof Card), texts];
}

export class Editor {
  selected: Card[] = [];
  arc: Arc | undefined;
  /** The selected text boxes, of which Python does not hear. */
  texts: TextBox[] = [];
  /** The card that an arc is being drawn from. */
  source: Card | undefined;
  /** An arc that was refused within a step, and could come from an earlier one. */
  offer: Arc["ends"] | undefined;
  /** Whether a drag on the background selects instead of panning. */
  boxing = false;
  /** The stage's one tab stop. */
  stop: Focusable;
  /** Called when any of the above has changed. */
  changed = () => {};
  readonly lens: Lens;
  private readonly sketch = new Arrow();
  private gate: Promise<void> | null = null;
  private selecting = 0;

  constructor(
    readonly scene: Scene,
    readonly host: Host,
  ) {
    this.stop = scene.stage;
    this.lens = new Lens(scene, host, (redraw) => this.hiding(redraw));
    this.sketch.element.classList.add("bnw-sketch");
    scene.stage.addEventListener("focusin", (event) => {
      if (!inTextField(event)) this.rove(event.target as Focusable);
    });
  }

  get only(): Card | undefined {
    return this.selected.length === 1 ? this.selected[0] : undefined;
  }

  /** All that is selected and can be moved, copied or deleted. */
  get chosen(): Movable[] {
    return [...this.selected, ...this.texts];
  }

  get picking(): boolean {
    return !!this.scene.marks?.prompt;
  }

  /** Send an intent. Those after one that `renames` wait for it, and then use the new names. */
  act(op: string, args: Args = {}, renames = false): Promise<Answer> {
    const send = () => this.host.send(op, JSON.parse(JSON.stringify(args)));
    const sent = this.gate ? this.gate.then(send) : send();
    if (renames) {
      const gate = sent.then(() => {
        if (this.gate === gate) this.gate = null;
      });
      this.gate = gate;
    }
    return sent;
  }

  /** Show a selection at once; answers to earlier clicks must not take it back. */
  async select(cards: Card[], op = "workspace.select", args: Args = { nodes: cards }) {
    this.offer = undefined;
    this.highlightTexts([]);
    this.highlight(cards);
    this.selecting++;
    const answer = await this.act(op, args);
    this.selecting--;
    this.followSelection();
    return answer;
  }

  /** Select cards and text boxes together. */
  choose(items: Movable[]): void {
    const [cards, texts] = parted(items);
    this.offer = undefined;
    if (cards.length || this.selected.length) this.select(cards);
    else this.highlight([]);
    this.highlightTexts(texts);
  }

  toggle(item: Movable): void {
    const others = this.chosen.filter((other) => other !== item);
    this.choose(others.length < this.chosen.length ? others : [...others, item]);
  }

  deselect(): void {
    this.choose([]);
  }

  /** Bring a card to the middle, large enough to read, and select it unless one is being asked for. */
  show(card: Card): void {
    this.lens.reveal([card]);
    this.scene.camera.visit(card.box);
    this.focus(card.element);
    if (!this.source && !this.picking) this.select([card]);
  }

  selectText(box: TextBox): void {
    this.choose([box]);
    this.focus(box.element);
  }

  selectArc(arc: Arc): void {
    this.deselect();
    this.highlight([], arc);
    this.focus(arc.element);
  }

  followSelection(): void {
    const { marks, named } = this.scene;
    const names = (!this.selecting && marks?.selection) || this.selected.map((card) => card.name);
    const cards = names.flatMap((name) => named.get(name) ?? []);
    this.texts = this.texts.filter(({ element }) => element.isConnected);
    this.highlight(cards, !cards.length && this.arc?.element.isConnected ? this.arc : undefined);
  }

  /** Nothing that is hidden stays selected, so no key can edit what is out of sight. */
  private hiding(redraw: () => void): void {
    this.keepingFocus(redraw);
    const shown = this.selected.filter((card) => !card.hidden);
    if (shown.length < this.selected.length) this.select(shown);
    else this.highlight(shown, this.arc?.hidden ? undefined : this.arc);
  }

  highlight(cards: Card[], arc?: Arc): void {
    const next = new Set([...cards, arc]);
    for (const old of [...this.selected, this.arc]) {
      if (old && !next.has(old)) put(old.element, "data-selected", false);
    }
    for (const item of next) if (item) put(item.element, "data-selected", "");
    [this.selected, this.arc] = [cards, arc];
    this.lens.reveal(cards);
    this.changed();
  }

  highlightTexts(texts: TextBox[]): void {
    for (const { element } of this.texts) put(element, "data-selected", false);
    for (const { element } of texts) put(element, "data-selected", "");
    this.texts = texts;
    this.changed();
  }

  private rove(element: Focusable): void {
    if (element === this.stop) return;
    this.stop.tabIndex = -1;
    element.tabIndex = 0;
    this.stop = element;
  }

  focus(element: Focusable = this.stop): void {
    (element.isConnected ? element : this.scene.stage).focus({ preventScroll: true });
  }

  /** Redraw without letting the focus fall out to the notebook, where bare keys are commands. */
  keepingFocus(redraw: () => void): void {
    const { stage } = this.scene;
    const inside = () => stage.contains((stage.getRootNode() as Document).activeElement);
    const [had, card] = [inside(), this.scene.cardOf(this.stop)];
    redraw();
    const gone = !this.stop.isConnected || !!this.stop.closest("[hidden]:not(.bnw-world)");
    if (gone) this.rove(card?.element.isConnected && !card.hidden ? card.element : stage);
    if (had && (gone || !inside())) this.focus();
    if (this.source && !this.source.element.isConnected) this.endArc();
  }

  intervene(card: Card, row: number): void {
    this.act("workspace.intervene", { node: card, state: card.node.states[row] });
  }

  /** A click, or its key, on a card or one of its states. */
  press(card: Card, row = -1, ruleOut = false): void {
    if (this.source) this.endArc(card);
    else if (this.picking) this.act("canvas.choose", { node: card });
    else if (row < 0) this.select([card]);
    else {
      const args = { node: card, state: card.node.states[row], rule_out: ruleOut };
      this.select([card], "canvas.press", args);
    }
  }

  /** Whether the next drag on the background selects, and does not pan. */
  setBoxing(on: boolean): void {
    this.boxing = on;
    this.changed();
  }

  /** The card is drawn before Python answers, so typing its name can start at once. */
  async add(near?: Point, kind: Kind = "chance"): Promise<void> {
    const { scene } = this;
    const [x, y] = near ?? scene.camera.toWorld(scene.camera.middle);
    const spot: Point = [Math.round(x), Math.round(y)];
    const at = this.lens.inDocument(spot);
    const [, first] = KINDS[kind];
    let name = first;
    for (let number = 2; scene.named.has(name); number++) name = `${first} ${number}`;
    const node: NodeData = { name, label: "", note: "", states: ["yes", "no"], parents: [], at };
    if (kind !== "chance") node.kind = kind;
    if (pays(node)) node.states = ["utility"];
    const [card, gesture] = [scene.addCard(node), uniqueId()];
    card.provisional = scene.camera.chosen = true;
    this.lens.pin(card, spot);
    rename(this, card, gesture);
    await this.select([card], "canvas.add", { name, at, gesture, kind });
    if (!card.provisional) return scene.admit(card);
    card.provisional = false;
    this.keepingFocus(() => scene.drawGraph(scene.graph));
    this.followSelection();
  }

  /** Keep cards and text boxes where they now stand. */
  drop(items: Movable[], gesture?: string): Promise<void> | void {
    if (this.lens.active) return this.lens.moved(parted(items)[0]);
    const [places, texts] = parted(items).map((kind) => kind.map((item) => [item, item.at]));
    return this.keep(items, "canvas.move", { places, texts, gesture });
  }

  /** Keep a text box at the size that it now has. */
  resized(box: TextBox, gesture?: string): Promise<void> {
    return this.keep([box], "canvas.resize_text", { box, at: box.at, size: box.size, gesture });
  }

  private async keep(items: Movable[], op: string, args: Args): Promise<void> {
    this.scene.camera.chosen = true;
    for (const item of items) item.holds++;
    // A held key repeats faster than the arcs of a large network find their ways round.
    if (args.gesture && !this.gate)
      await this.host.sendLatest(op, JSON.parse(JSON.stringify(args)));
    else await this.act(op, args);
    for (const item of items) item.holds--;
    this.restore(items);
  }

  /** Put cards and text boxes back where Python has them. */
  restore(items: Movable[]): void {
    const [cards, texts] = parted(items);
    for (const card of cards) card.update(card.node);
    for (const box of texts) box.update();
    this.scene.route(new Set(cards));
  }

  remove(): void {
    const { arc, selected, texts } = this;
    if (arc) this.select([], "canvas.remove_arc", arc.ends);
    else this.select([], "canvas.delete", { nodes: selected, texts });
  }

  async reverse({ parent, child }: Arc): Promise<void> {
    await this.act("canvas.reverse_arc", { parent, child });
    const reversed = this.scene.arcBetween(child.name, parent.name);
    if (reversed && isFocused(this.scene.stage)) this.selectArc(reversed);
  }

  async paste(at?: Point): Promise<void> {
    const before = this.scene.graph.texts?.length ?? 0;
    const { error } = await this.act("canvas.paste", { at: at && this.lens.inDocument(at) });
    if (error) return;
    this.highlightTexts(this.scene.notes.texts.slice(before));
    if (this.chosen.length) this.scene.camera.reveal(around(this.chosen.map(({ box }) => box)));
  }

  startArc(source: Card): void {
    this.endArc();
    [this.source, this.offer] = [source, undefined];
    const forbidden = this.scene.ancestors(source);
    for (const arc of this.scene.arcs)
      if (arc.parent === source && !arc.lag) forbidden.add(arc.child);
    for (const card of this.scene.cards) {
      if (pays(source.node) !== (card.node.kind === "sum")) forbidden.add(card);
    }
    forbidden.delete(source);
    for (const card of forbidden) put(card.element, "data-forbidden", "");
    put(this.scene.stage, "data-linking", "");
    this.changed();
  }

  /** Draw the arc so far, to a card or to a point. */
  aim(target: Card | Point): void {
    if (!this.source) return;
    const { element } = this.sketch;
    if (target === this.source && this.scene.hasChoices) {
      element.remove();
      return;
    }
    const loose = Array.isArray(target);
    if (!loose) this.lens.reveal([target]);
    if (target === this.source) this.sketch.follow(loop(target.box, LOOP));
    else this.sketch.draw(this.source.box, loose ? boxOf(target, target) : target.box);
    put(element, "data-forbidden", !loose && target.element.hasAttribute("data-forbidden") && "");
    if (!element.isConnected) this.scene.wires.append(element);
  }

  /** A forbidden target is sent too, so that Python names the cycle. The source itself loops. */
  async endArc(child?: Card): Promise<void> {
    const parent = this.source;
    if (!parent) return;
    const forbidden = child?.element.hasAttribute("data-forbidden");
    this.source = undefined;
    this.sketch.element.remove();
    for (const card of this.scene.cards) put(card.element, "data-forbidden", false);
    put(this.scene.stage, "data-linking", false);
    this.changed();
    const { hasChoices, arcs } = this.scene;
    if (!child || (child === parent && hasChoices)) return;
    let lag = 1;
    while (arcs.some((arc) => arc.parent === parent && arc.child === child && arc.lag === lag))
      lag++;
    this.focus(child.element);
    const { error } = await this.select([child], "canvas.add_arc", { parent, child });
    const repeats = !hasChoices && !parent.node.static && !child.node.static;
    if (!error || !repeats || !(forbidden || lag > 1)) return;
    this.offer = { parent, child, lag };
    this.changed();
  }

  takeOffer(): void {
    const { offer } = this;
    this.dropOffer();
    if (offer) this.act("canvas.add_arc", offer);
  }

  dropOffer(): void {
    this.offer = undefined;
    this.changed();
  }
}
