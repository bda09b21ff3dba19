/** The keyboard. The stage is one tab stop; arrows move among cards, and Enter goes into one. */

import { inTextField } from "../dom";
import { uniqueId } from "../host";
import { Card } from "./card";
import { type Command, chord } from "./commands";
import { around, overlap, type Point } from "./data";
import type { Editor } from "./editor";
import { pays } from "./kinds";
import type { Piece } from "./lens/folded";
import { type TextBox, writeText } from "./textbox";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NUDGE = 16;
const PAN = 80;

/** The state that a digit stands for: by its name where states are numbers, or else by its place. */
function rowFor({ node }: Card, key: string): number {
  const { states } = node;
  if (!/^[0-9]$/.test(key) || pays(node)) return -1;
  if (states.some((state) => /^-?[0-9.]+$/.test(state))) return states.indexOf(key);
  return +key <= states.length ? +key - 1 : -1;
}

export function wireKeys(editor: Editor, commands: Command[]): void {
  const { scene } = editor;
  const { stage, camera } = scene;
  let nudging = uniqueId();

  function visit(card: Piece | undefined, selects: boolean): void {
    if (!card) return;
    editor.focus(card.element);
    camera.reveal(card.box);
    if (!(card instanceof Card)) return void (selects && !editor.source && editor.deselect());
    if (editor.source) editor.aim(card);
    else if (selects && !editor.picking) editor.select([card]);
  }

  function focusRow(card: Card, row: number): void {
    editor.focus(card.rows.at(row % card.rows.length)?.element);
  }

  function nudge([dx, dy]: Point): void {
    const items = editor.chosen;
    if (!items.length || !editor.host.live) return;
    for (const item of items) item.place([item.at[0] + NUDGE * dx, item.at[1] + NUDGE * dy]);
    scene.route(new Set(editor.selected));
    editor.drop(items, nudging);
    camera.reveal(around(items.map(({ box }) => box)));
  }

  function resize(box: TextBox, [dx, dy]: Point): void {
    box.resize([box.size[0] + NUDGE * dx, box.size[1] + NUDGE * dy]);
    editor.resized(box, nudging);
  }

  function entrance(): Piece | undefined {
    const { view } = camera;
    const seen = scene.pieces.find((card) => overlap(card.box, view));
    return editor.arc?.child ?? editor.selected.at(-1) ?? seen ?? scene.pieces[0];
  }

  function arrow(event: KeyboardEvent, [dx, dy]: Point, card: Card | undefined, row: number) {
    const control = event.ctrlKey || event.metaKey;
    const from = card ?? scene.picture.foldAt(event);
    if (control && event.shiftKey) camera.pan(-PAN * dx, -PAN * dy);
    else if (event.shiftKey) nudge([dx, dy]);
    else if (!from) visit(entrance(), !control);
    else if (card && row >= 0 && dy && !editor.source) focusRow(card, row + dy);
    else visit(scene.neighbour(from, dx, dy), !control);
  }

  function back(card: Card | undefined, row: number): void {
    if (editor.source) editor.endArc();
    else if (editor.boxing) editor.setBoxing(false);
    else if (editor.offer) editor.dropOffer();
    else if (editor.picking) editor.act("canvas.choose");
    else if (card && row >= 0) editor.focus(card.element);
    else if (editor.lens.focus) editor.lens.back();
    else {
      editor.focus(stage);
      editor.deselect();
    }
  }

  /** Returns whether the key was one for moving about or pressing. */
  function navigate(event: KeyboardEvent, key: string): boolean {
    const card = scene.cardOf(event);
    const row = card?.rowAt(event.target) ?? -1;
    const direction = ARROWS[event.key];
    const presses = row >= 0 || !!editor.source || editor.picking;
    const text = editor.host.live && scene.notes.textOf(event);
    if (text && direction && event.altKey && event.shiftKey) resize(text, direction);
    else if (text && key === "Enter") writeText(editor, text);
    else if (direction && !event.altKey) arrow(event, direction, card, row);
    else if (key === "Escape") back(card, row);
    else if (key === "Enter" || key === "Space" || key === "Ctrl+Space") {
      if (!card) visit(entrance(), true);
      else if (presses) editor.press(card, row);
      else if (key === "Enter") focusRow(card, 0);
      else editor.toggle(card);
    } else if (card && rowFor(card, key) >= 0) editor.press(card, rowFor(card, key));
    else return false;
    return true;
  }

  stage.addEventListener("keyup", ({ key }) => {
    if (key === "Shift") nudging = uniqueId();
  });

  stage.addEventListener("keydown", (event) => {
    if (inTextField(event) || event.defaultPrevented) return;
    const key = chord(event);
    if (editor.offer && key === "Y") {
      event.preventDefault();
      return editor.takeOffer();
    }
    const card = scene.cardOf(event);
    const names = card && rowFor(card, key) >= 0;
    const bound = names ? [] : commands.filter(({ keys }) => keys.includes(key));
    if (bound.length || navigate(event, key)) event.preventDefault();
    const run = bound.map(({ action }) => action()).find(Boolean);
    if (run) run();
  });
}
