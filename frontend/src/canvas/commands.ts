/** Everything that can be asked for by name. Keys, buttons, the menu and the help all read this. */

import type { Card } from "./card";
import type { Point } from "./data";
import { editDetails, showDescription } from "./details";
import type { Editor } from "./editor";
import { editLikelihoods, editNode } from "./forms";
import { chooseKind, pays } from "./kinds";
import { lensCommands } from "./lens/controls";
import type { Popup } from "./popup";
import { rename } from "./rename";
import { type TextBox, writeText } from "./textbox";
import { timeCommands } from "./timing";

export interface Command {
  label: string;
  /** As `chord` writes them; the first is the one shown. */
  keys: string[];
  /** What it would do now, or something false where it does not apply. */
  action: (at?: Point) => (() => unknown) | false | undefined;
  /** The column of the menu that it is in, if any. */
  listed?: "selection" | "network";
  /** Whether it works without a kernel. */
  offline?: boolean;
}

export function chord(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shift = event.shiftKey && (event.key.length > 1 || /[A-Z]/.test(key));
  const held = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    shift && "Shift",
  ];
  return [...held, key === " " ? "Space" : key].filter(Boolean).join("+");
}

export function commandsOf(editor: Editor, popup: Popup): Command[] {
  const { scene } = editor;
  const { camera } = scene;
  const always = (run: (at?: Point) => unknown) => (at?: Point) => () => run(at);
  const onCard = (run: (card: Card) => unknown) => () => {
    const card = editor.only;
    return card && (() => run(card));
  };
  const onCards = (run: () => unknown) => () => editor.selected.length > 0 && run;
  const onChosen = (run: () => unknown) => () => editor.chosen.length > 0 && run;
  const chosen = () => ({ nodes: editor.selected, texts: editor.texts });
  const copy = () => editor.act("canvas.copy", chosen());
  const editText = () => {
    const [box] = editor.texts;
    return box && editor.chosen.length === 1 && (() => writeText(editor, box));
  };
  const addText = (at?: Point) => {
    // Text boxes belong to the document's own arrangement.
    const here = !editor.lens.active && at;
    if (editor.lens.active) editor.lens.showAll();
    writeText(editor, here || camera.toWorld(camera.middle));
  };
  const nextText = () => {
    const { texts } = scene.notes;
    const next = texts[((editor.texts[0]?.index ?? -1) + 1) % texts.length];
    const visit = (box: TextBox) => {
      editor.selectText(box);
      camera.reveal(box.box);
    };
    return next && (() => visit(next));
  };
  const selectGroup = () => {
    const group = editor.selected[0]?.node.group;
    const inside = ({ node }: Card) => `${node.group ?? ""}/`.startsWith(`${group}/`);
    return !!group && (() => editor.select(scene.shown.filter(inside)));
  };
  const describe = () =>
    (editor.host.live || !!scene.graph.about) && (() => showDescription(editor, popup));
  const onState = (run: (card: Card, row: number) => unknown) => () => {
    const card = scene.cardOf(editor.stop);
    const row = card?.rowAt(editor.stop) ?? -1;
    return card && row >= 0 && (() => run(card, row));
  };
  const addSum = (at?: Point) =>
    scene.cards.some(({ node }) => pays(node)) && (() => editor.add(at, "sum"));
  const weigh = () => {
    const card = editor.only;
    return card && !card.node.kind && (() => editLikelihoods(editor, popup, card));
  };
  const clear = () => {
    const card = editor.only;
    return card?.finding && (() => editor.act("workspace.clear", { node: card }));
  };
  const reverse = () => {
    const { arc } = editor;
    const plain = arc && !arc.lag && !arc.parent.node.kind && !arc.child.node.kind;
    return plain && (() => editor.reverse(arc));
  };
  /** The card whose arcs are being gone through. */
  let hub: Card | undefined;
  const nextArc = () => {
    const { arc } = editor;
    if (!arc) hub = editor.only;
    else if (hub !== arc.parent) hub = arc.child;
    const arcs = scene.arcs.filter(
      (arc) => !arc.hidden && (arc.parent === hub || arc.child === hub),
    );
    const next = arcs[arc ? (arcs.indexOf(arc) + 1) % arcs.length : 0];
    return next && (() => editor.selectArc(next));
  };
  const cut = async () => {
    const items = chosen();
    const { error } = await editor.act("canvas.copy", items, true);
    if (!error) editor.act("canvas.delete", items);
  };
  const remove = () => (!!editor.arc || editor.chosen.length > 0) && (() => editor.remove());
  const tidy = () =>
    editor.lens.active
      ? editor.lens.afresh()
      : editor.act("canvas.tidy", { view: scene.camera.room }).then(() => scene.fit());
  const command = (label: string, keys: string, action: Command["action"], where = {}) => ({
    label,
    keys: keys.split(" "),
    action,
    ...where,
  });
  const [listed, general] = [{ listed: "selection" }, { listed: "network" }];
  const offline = { offline: true };
  const [both, anywhere] = [
    { ...listed, ...offline },
    { ...general, ...offline },
  ];
  const undoable = { offline: !!editor.host.unrolled };
  // biome-ignore format: one command to a line
  const all: Command[] = [
    command("Add node", "N Insert", always((at) => editor.add(at)), general),
    command("Add decision", "Shift+D", always((at) => editor.add(at, "decision")), general),
    command("Add utility", "U", always((at) => editor.add(at, "utility")), general),
    command("Add weighted sum", "Shift+U", addSum, general),
    command("Add text box", "B", always(addText), general),
    command("Tidy layout", "T", always(tidy), general),
    // A focus on a few steps would leave out what the others add.
    ...(editor.host.unrolled ? [] : lensCommands(editor, popup)),
    command("Edit text", "F2", editText, listed),
    command("Rename", "F2", onCard((card) => rename(editor, card)), listed),
    command("States and notes…", "S", onCard((card) => editNode(editor, popup, card)), listed),
    command("Change kind…", "K", onCard((card) => chooseKind(editor, popup, card)), listed),
    command("Details…", "P", onCards(() => editDetails(editor, popup, editor.selected)), listed),
    command("Draw arc…", "A", onCard((card) => editor.startArc(card)), listed),
    command("Select next arc", "E", nextArc, listed),
    command("Reverse arc", "R", reverse, listed),
    ...timeCommands(editor),
    command("Rule state out or in", "X Alt+Enter", onState((card, row) => editor.press(card, row, true)), both),
    command("Intervene: do this state", "D", onState((card, row) => editor.intervene(card, row)), both),
    command("Likelihoods…", "L", weigh, both),
    command("Clear finding", "C", clear, both),
    command("Cut", "Ctrl+X", onChosen(cut), listed),
    command("Copy", "Ctrl+C", onChosen(copy), listed),
    command("Paste", "Ctrl+V", always((at) => editor.paste(at)), general),
    command("Select all", "Ctrl+A", always(() => editor.choose([...scene.shown, ...scene.notes.texts])), anywhere),
    command("Select with a box", "", always(() => editor.setBoxing(true)), anywhere),
    command("Select its group", "G", selectGroup, both),
    command("Select next text box", "Shift+B", nextText, offline),
    command("Delete", "Delete Backspace", remove, listed),
    command("Title and description…", "I", describe, anywhere),
    command("Undo", "Ctrl+Z", always(() => editor.act("workspace.undo")), undoable),
    command("Redo", "Ctrl+Shift+Z Ctrl+Y", always(() => editor.act("workspace.redo")), undoable),
    command("Zoom in", "+ =", always(() => camera.zoomBy(1.3)), offline),
    command("Zoom out", "-", always(() => camera.zoomBy(1 / 1.3)), offline),
    command("Fit to view", "0", always(() => scene.fit()), offline),
  ];
  return all.filter((each) => each.offline || editor.host.live);
}
