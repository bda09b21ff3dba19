/** Mouse, pen and touch on the stage. */

import { closest, html, inTextField, track } from "../dom";
import type { Card } from "./card";
import { boxOf, overlap, type Point } from "./data";
import { type Editor, type Movable, parted } from "./editor";
import { rename } from "./rename";
import { cover, type TextBox, writeText } from "./textbox";

export function wirePointer(editor: Editor): void {
  const { scene, host } = editor;
  const { stage, camera, notes } = scene;
  const fingers = new Map<number, Point>();
  /** Whether the press that is ending was a drag, and so is no click. */
  let dragged = false;
  let pinched = false;

  /** Follow a press once it has travelled far enough not to be a shaky click. */
  function drag(
    down: PointerEvent,
    move: (event: PointerEvent, first: boolean) => void,
    end: (event: PointerEvent, kept: boolean) => void = () => {},
  ): void {
    const slack = down.pointerType === "mouse" ? 4 : 9;
    let started = false;
    const follow = (event: PointerEvent) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (pinched || (!started && distance < slack)) return;
      move(event, !started);
      started = dragged = true;
    };
    track(down, follow, (event) => started && end(event, event.type === "pointerup" && !pinched));
  }

  /** Not the source by its own dot, so that a shaky press there draws no loop. */
  function cardUnder({ clientX, clientY }: MouseEvent): Card | undefined {
    const under = (stage.getRootNode() as Document).elementFromPoint(clientX, clientY);
    const card = scene.cardOf(under);
    return card === editor.source && under?.closest(".bnw-handle") ? undefined : card;
  }

  function dragArc(down: PointerEvent, card: Card): void {
    drag(
      down,
      (event, first) => {
        if (first) editor.startArc(card);
        editor.aim(cardUnder(event) ?? camera.under(event));
      },
      (event, kept) => editor.endArc(kept ? cardUnder(event) : undefined),
    );
  }

  function dragItems(down: PointerEvent, held: Movable[]): void {
    const selected = held.every((item) => editor.chosen.includes(item));
    const items = selected ? editor.chosen : held;
    const starts = new Map(items.map((each) => [each, each.at]));
    const [fromX, fromY] = camera.under(down);
    drag(
      down,
      (event, first) => {
        if (first && !selected) editor.choose(items);
        const [x, y] = camera.under(event);
        for (const [each, at] of starts) {
          if (first) each.holds++;
          each.place([Math.round(at[0] + x - fromX), Math.round(at[1] + y - fromY)]);
        }
        scene.route(new Set(parted(items)[0]));
      },
      (_, kept) => {
        for (const each of items) each.holds--;
        if (kept) editor.drop(items);
        else editor.restore(items);
      },
    );
  }

  function dragCorner(down: PointerEvent, box: TextBox): void {
    const [[fromX, fromY], [width, height]] = [camera.under(down), box.size];
    drag(
      down,
      (event, first) => {
        if (first) box.holds++;
        const [x, y] = camera.under(event);
        box.resize([width + x - fromX, height + y - fromY]);
      },
      (_, kept) => {
        box.holds--;
        if (kept) editor.resized(box);
        else editor.restore([box]);
      },
    );
  }

  function dragBox(down: PointerEvent): void {
    const [start, before] = [camera.under(down), down.shiftKey ? editor.chosen : []];
    const frame = html("div", { class: "bnw-marquee" });
    let chosen = before;
    drag(
      down,
      (event, first) => {
        if (first) scene.world.append(frame);
        const box = boxOf(start, camera.under(event));
        cover(frame, box);
        const touched = [...scene.shown, ...notes.texts].filter((item) => overlap(item.box, box));
        chosen = [...new Set([...before, ...touched])];
        const [cards, texts] = parted(chosen);
        editor.highlight(cards);
        editor.highlightTexts(texts);
      },
      () => {
        frame.remove();
        editor.setBoxing(false);
        editor.choose(chosen);
      },
    );
  }

  function dragView(down: PointerEvent): void {
    let last = camera.onStage(down);
    drag(down, (event) => {
      const now = camera.onStage(event);
      camera.pan(now[0] - last[0], now[1] - last[1]);
      last = now;
    });
  }

  function followFinger(down: PointerEvent): void {
    fingers.set(down.pointerId, camera.onStage(down));
    pinched = dragged = fingers.size > 1;
    const pinch = (event: PointerEvent) => {
      const [before, now] = [fingers.get(event.pointerId), camera.onStage(event)];
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      fingers.set(event.pointerId, now);
      if (!before || !other) return;
      const span = ([x, y]: Point) => Math.hypot(x - other[0], y - other[1]) || 1;
      camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      camera.zoomBy(span(now) / span(before), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    };
    track(down, pinch, () => fingers.delete(down.pointerId));
  }

  stage.addEventListener("pointerdown", (down) => {
    if (down.button > 1 || inTextField(down)) return;
    if (down.isPrimary) fingers.clear();
    followFinger(down);
    if (pinched || closest(down, "[data-open] > .bnw-card-states")) return;
    const [card, text] = [scene.cardOf(down), notes.textOf(down)];
    const item = card ?? text;
    const held = !down.button && host.live && (item ? [item] : notes.membersOf(down));
    if (!held) (down.shiftKey || editor.boxing ? dragBox : dragView)(down);
    else if (card && closest(down, ".bnw-handle")) dragArc(down, card);
    else if (text && closest(down, ".bnw-text-grip")) dragCorner(down, text);
    else if (!editor.source) dragItems(down, held);
  });

  // The notebook would take a Shift-click as a selection of cells.
  stage.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());

  stage.addEventListener("pointermove", (event) => {
    if (editor.source && !event.buttons) editor.aim(cardUnder(event) ?? camera.under(event));
  });

  stage.addEventListener("pointerover", (event) => {
    const [card, row] = [scene.cardOf(event), closest(event, ".bnw-state")];
    if (row) row.title = row.ariaLabel ?? "";
    if (!card) return;
    const { label, name, note } = card.node;
    const lines = [label, name, card.finding?.text, note, ...card.details, card.caveat];
    card.element.title = lines.filter(Boolean).join("\n");
  });

  stage.addEventListener("click", (event) => {
    if ((dragged && event.detail) || inTextField(event)) return;
    const [card, arc] = [scene.cardOf(event), scene.arcOf(event)];
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    const [text, members] = [host.live && notes.textOf(event), notes.membersOf(event)];
    if (!card) {
      if (editor.source) editor.endArc();
      else if (text && adding) editor.toggle(text);
      else if (text) editor.selectText(text);
      else if (members) editor.choose(members);
      else if (arc) editor.selectArc(arc);
      else if (!adding && !editor.picking) editor.deselect();
    } else if (card === editor.source && closest(event, ".bnw-handle")) editor.endArc();
    else if (editor.source || editor.picking) editor.press(card);
    else if (closest(event, ".bnw-handle")) editor.startArc(card);
    else if (adding && !event.shiftKey && card.rowAt(event.target) >= 0)
      editor.intervene(card, card.rowAt(event.target));
    else if (adding) editor.toggle(card);
    else editor.press(card, card.rowAt(event.target), event.altKey);
  });

  stage.addEventListener("dblclick", (event) => {
    event.stopPropagation();
    const busy = "input, textarea, .bnw-state, .bnw-handle, .bnw-arc, .bnw-frame, .bnw-folded";
    if (editor.picking || closest(event, busy)) return;
    const [card, text] = [scene.cardOf(event), notes.textOf(event)];
    if (text && host.live) writeText(editor, text);
    else if (text) camera.visit(text.box);
    else if (card && camera.far) camera.visit(card.box);
    else if (host.live && card) rename(editor, card);
    else if (host.live) editor.add(camera.under(event));
  });

  const wheel = (event: WheelEvent) => {
    // Until the canvas has the focus, the wheel belongs to the page. A trackpad pinch sets ctrlKey.
    if (!event.ctrlKey && !stage.parentElement?.matches(":focus-within")) return;
    event.preventDefault();
    const unit = event.deltaMode ? 30 : 1;
    const turn = Math.max(Math.min(event.deltaY * unit * (event.ctrlKey ? 5 : 1), 120), -120);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) camera.pan(-event.deltaX * unit, 0);
    else camera.zoomBy(Math.exp(-turn / 600), camera.onStage(event));
  };
  stage.addEventListener("wheel", wheel, { passive: false });
}
