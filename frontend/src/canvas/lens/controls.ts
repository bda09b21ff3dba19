/** How the lens is worked: its commands, its bar, and the gestures on folded cards and frames. */

import { closest, html, put, track } from "../../dom";
import type { Card } from "../card";
import type { Command } from "../commands";
import type { Editor } from "../editor";
import { button, type Popup } from "../popup";
import { counted, type FoldedCard, groupsOf } from "./folded";
import { REACHES, type Reach } from "./reach";

const PLACES = "Cards are arranged for this view; the model keeps its own positions.";
const reaches = Object.keys(REACHES) as Reach[];

/** Put the keys on a group's card, or on the stage once that has opened. */
function fold(editor: Editor, group: string): void {
  editor.lens.fold([group]);
  editor.focus(editor.scene.picture.folds.get(group)?.element);
}

function askForGroup(editor: Editor, popup: Popup, nodes: Card[]): void {
  const { groups } = editor.lens;
  // A new group lies inside whatever group its cards already share.
  const paths = nodes.map(({ node }) => groupsOf(node.group));
  const outer = paths[0]?.findLast((group) => paths.every((path) => path.includes(group)));
  const inside = (name: string) => (outer ? `${outer}/${name}` : name);
  const field = html("input", { "data-first": "", "aria-label": "Group name", required: "" });
  field.value = "Group";
  for (let n = 2; groups.includes(inside(field.value)); n++) field.value = `Group ${n}`;
  const submit = async () => {
    if (!field.value.trim()) return;
    popup.close();
    const args = { nodes, group: inside(field.value) };
    const { result } = await editor.act("canvas.group", args);
    if (result) fold(editor, result as string);
  };
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit();
  });
  const row = html("div", { class: "bnw-field" }, field, button("Fold", submit));
  popup.dialog(`Fold ${counted(nodes.length, "node")} into a group`, row);
}

export function lensCommands(editor: Editor, popup: Popup): Command[] {
  const { lens } = editor;
  const focus = (reach: Reach) => () => {
    const centre = editor.only ?? (editor.selected.length ? undefined : lens.focus?.centre);
    return centre && (() => lens.focusOn(centre, reach));
  };
  const foldOwn = () => {
    const [group, other] = new Set(editor.selected.map(({ node }) => node.group));
    return !!group && !other && (() => fold(editor, group));
  };
  const foldAll = () => lens.foldable && (() => lens.fold(lens.groups));
  const openAll = () => editor.scene.picture.folds.size > 0 && (() => lens.showAll());
  const group = () =>
    editor.selected.length > 1 && (() => askForGroup(editor, popup, editor.selected));
  const command = (
    label: string,
    key: string,
    action: Command["action"],
    listed?: Command["listed"],
  ) => ({
    label,
    keys: [key],
    action,
    listed,
    offline: true,
  });
  return [
    command("Focus on its family", REACHES.family.key, focus("family"), "selection"),
    command("Focus on its blanket", REACHES.blanket.key, focus("blanket")),
    command("Focus on what bears on it", REACHES.bearing.key, focus("bearing")),
    { ...command("Fold into a group…", "Ctrl+G", group, "selection"), offline: false },
    command("Fold its group", "O", foldOwn, "selection"),
    command("Fold all groups", "Shift+O", foldAll, "network"),
    command("Open all groups", "Shift+O", openAll, "network"),
  ];
}

/** The line above the stage that says what is hidden. Returns it, and a function to refresh it. */
export function lensBar(editor: Editor) {
  const { lens, scene } = editor;
  const press = (label: string, run: () => unknown) =>
    button(label, () => {
      editor.focus();
      run();
    });
  const back = press("← Back", () => lens.back());
  back.title = "Leave the focus (Escape)";
  const choices = reaches.map((reach) => {
    const { title, hint, key } = REACHES[reach];
    const choice = press(title, () => lens.focus && lens.focusOn(lens.focus.centre, reach));
    choice.title = `${hint} (${key})`;
    return choice;
  });
  const [subject, summary] = [html("b"), html("span", { role: "status" })];
  const foldAll = press("Fold all", () => lens.fold(lens.groups));
  const openAll = press("Open all", () => lens.showAll());
  const attributes = { class: "bnw-lens", role: "group", "aria-label": "What is shown" };
  const bar = html("div", attributes, back, subject, ...choices, summary, foldAll, openAll);
  bar.hidden = true;

  const write = (element: HTMLElement, text: string) => {
    if (element.textContent !== text) element.textContent = text;
  };
  const refresh = () => {
    const { focus, active } = lens;
    put(bar, "hidden", !active && "");
    if (!active) return;
    const { cards, shown, graph, picture } = scene;
    for (const each of [back, subject, ...choices]) put(each, "hidden", !focus && "");
    put(openAll, "hidden", !!focus && "");
    put(foldAll, "hidden", (!!focus || !lens.foldable) && "");
    for (const [at, choice] of choices.entries()) {
      put(choice, "aria-pressed", String(reaches[at] === focus?.reach));
    }
    write(subject, focus ? focus.centre.title : "");
    const outside = cards.flatMap((card) => (card.hidden && card.finding?.text) || []);
    const facts = focus
      ? [
          `${shown.length} of ${counted(cards.length, "node")}`,
          outside.length > 0 && `${counted(outside.length, "finding")} outside`,
        ]
      : [
          `${counted(picture.folds.size, "group")} folded; click one to open it`,
          !!graph.texts?.length && "text boxes hidden",
        ];
    if (lens.disturbed) facts.unshift("Moves last for this view only");
    write(summary, facts.filter(Boolean).join(" · "));
    put(summary, "title", [...(focus ? outside : []), PLACES].join("\n"));
  };
  return { bar, refresh };
}

export function wireFolds(editor: Editor): void {
  const { lens, scene } = editor;
  const { stage, camera } = scene;
  const open = (folded: FoldedCard) => {
    editor.focus(stage);
    lens.open(folded.group);
  };
  const capture = { capture: true };
  let dragged = false;

  const drag = (down: PointerEvent) => {
    const folded = scene.picture.foldAt(down);
    dragged = false;
    if (!folded || down.button || !down.isPrimary || !editor.host.live) return;
    down.stopPropagation();
    const [[fromX, fromY], [atX, atY]] = [camera.under(down), folded.at];
    const move = (event: PointerEvent) => {
      dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 8;
      if (!dragged) return;
      const [x, y] = camera.under(event);
      folded.place([atX + x - fromX, atY + y - fromY]);
      for (const arc of scene.picture.merged)
        if ([arc.parent, arc.child].includes(folded)) arc.detour = undefined;
      scene.route(new Set([folded]));
    };
    track(down, move, () => dragged && lens.moved([folded]));
  };
  stage.addEventListener("pointerdown", drag, capture);

  const click = (event: MouseEvent) => {
    const [folded, group] = [
      scene.picture.foldAt(event),
      closest(event, "[data-folds]")?.dataset.folds,
    ];
    if (!folded && !group) return;
    event.stopPropagation();
    if (group) fold(editor, group);
    else if (folded && !(dragged && event.detail)) open(folded);
  };
  stage.addEventListener("click", click, capture);

  const keys = (event: KeyboardEvent) => {
    const folded = scene.picture.foldAt(event);
    if (!folded || !["Enter", " ", "o", "O"].includes(event.key) || event.shiftKey) return;
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open(folded);
  };
  stage.addEventListener("keydown", keys, capture);
}
