/** Mouse, pen and touch on the stage. */

import { closest, html, inTextField, track } from "../dom";
import type { Card } from "./card";
import { boxOf, overlap, type Point } from "./data";
import type { Editor } from "./editor";

export function wirePointer(editor: Editor): void {
  const { scene, host } = editor;
  const { stage, camera } = scene;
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

  function cardUnder({ clientX, clientY }: MouseEvent): Card | undefined {
    return scene.cardOf((stage.getRootNode() as Document).elementFromPoint(clientX, clientY));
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

  function dragCards(down: PointerEvent, card: Card): void {
    const cards = editor.selected.includes(card) ? editor.selected : [card];
    const starts = new Map(cards.map((each) => [each, each.at]));
    const [fromX, fromY] = camera.under(down);
    drag(
      down,
      (event, first) => {
        if (first && cards !== editor.selected) editor.select(cards);
        const [x, y] = camera.under(event);
        for (const [each, at] of starts) {
          if (first) each.holds++;
          each.place([Math.round(at[0] + x - fromX), Math.round(at[1] + y - fromY)]);
        }
        scene.route(new Set(cards));
      },
      (_, kept) => {
        for (const each of cards) each.holds--;
        if (kept) editor.drop(cards);
        else editor.restore(cards);
      },
    );
  }

  function dragBox(down: PointerEvent): void {
    const [start, before] = [camera.under(down), down.shiftKey ? editor.selected : []];
    const frame = html("div", { class: "bnw-marquee" });
    let chosen = before;
    drag(
      down,
      (event, first) => {
        if (first) scene.world.append(frame);
        const box = boxOf(start, camera.under(event));
        const [width, height] = [box.right - box.left, box.bottom - box.top];
        frame.style.cssText = `left:${box.left}px;top:${box.top}px;width:${width}px;height:${height}px`;
        chosen = [...new Set([...before, ...scene.cards.filter((card) => overlap(card.box, box))])];
        editor.highlight(chosen);
      },
      () => {
        frame.remove();
        editor.boxing = false;
        editor.select(chosen);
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
    if (pinched) return;
    const card = down.button || !host.live ? undefined : scene.cardOf(down);
    if (!card) (down.shiftKey || editor.boxing ? dragBox : dragView)(down);
    else if (closest(down, ".bnw-handle")) dragArc(down, card);
    else if (!editor.source) dragCards(down, card);
  });

  // The notebook would take a Shift-click as a selection of cells.
  stage.addEventListener("mousedown", (event) => event.shiftKey && event.stopPropagation());

  stage.addEventListener("pointermove", (event) => {
    if (editor.source && !event.buttons) editor.aim(scene.cardOf(event) ?? camera.under(event));
  });

  stage.addEventListener("pointerover", (event) => {
    const [card, row] = [scene.cardOf(event), closest(event, ".bnw-state")];
    if (row) row.title = row.ariaLabel ?? "";
    if (!card) return;
    const { label, name, note } = card.node;
    const lines = [label, name, card.finding?.text, note, card.caveat];
    card.element.title = lines.filter(Boolean).join("\n");
  });

  stage.addEventListener("click", (event) => {
    if ((dragged && event.detail) || inTextField(event)) return;
    const [card, arc] = [scene.cardOf(event), scene.arcOf(event)];
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (!card) {
      if (editor.source) editor.endArc();
      else if (arc) editor.selectArc(arc);
      else if (!adding && !editor.picking) editor.deselect();
    } else if (editor.source || editor.picking) editor.press(card);
    else if (closest(event, ".bnw-handle")) editor.startArc(card);
    else if (adding && !event.shiftKey && card.rowAt(event.target) >= 0)
      editor.intervene(card, card.rowAt(event.target));
    else if (adding) editor.toggle(card);
    else editor.press(card, card.rowAt(event.target), event.altKey);
  });

  stage.addEventListener("dblclick", (event) => {
    event.stopPropagation();
    if (editor.picking || closest(event, "input, .bnw-state, .bnw-handle, .bnw-arc")) return;
    const card = scene.cardOf(event);
    if (card && camera.far) camera.visit(card.box);
    else if (host.live && card) editor.rename(card);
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
