/** The canvas: the network as cards and arcs, with the tools to edit and question it. */

import { html } from "../dom";
import type { Host } from "../host";
import { wireChips } from "./chips";
import { commandsOf } from "./commands";
import { type Beliefs, type Graph, type Marks, within } from "./data";
import { Editor } from "./editor";
import { wireKeys } from "./keys";
import { lensBar, wireFolds } from "./lens/controls";
import { noticesOf } from "./notices";
import { wirePointer } from "./pointer";
import { Popup } from "./popup";
import { borrowRoom } from "./room";
import { Scene } from "./scene";
import { spotlight } from "./spotlight";
import { toolsOf } from "./tools";
import { wireUnrolled } from "./unrolled";
import { valueField } from "./value";

export function mountCanvas(region: HTMLElement, host: Host): void {
  const frame = mountFrame(region, host);
  if (host.live) wireUnrolled(frame, host, (steps) => mountFrame(region, steps));
}

function mountFrame(region: HTMLElement, host: Host): HTMLElement {
  const frame = html("div", { class: "bnw-canvas", "data-unrolled": host.unrolled && "" });
  const scene = new Scene(host.live);
  const editor = new Editor(scene, host);
  const popup = new Popup(editor, frame);
  const commands = commandsOf(editor, popup);
  const tools = toolsOf(editor, popup, commands);
  const notices = noticesOf(editor, popup);
  const lens = lensBar(editor);
  frame.append(tools.strip, notices.about, lens.bar, scene.stage, ...notices.elements);
  region.append(frame);
  wirePointer(editor);
  wireFolds(editor);
  const lightArcs = spotlight(editor);
  wireKeys(editor, commands);
  wireChips(editor);
  const placeValueField = valueField(editor);
  editor.changed = () => {
    placeValueField();
    tools.refresh();
    notices.refresh();
    lens.refresh();
    scene.picture.paint();
    lightArcs();
  };

  host.watch<Graph>("graph", (graph) => {
    if (!graph) return;
    frame.toggleAttribute("data-bare", !!graph.bare);
    editor.offer = undefined;
    editor.keepingFocus(() => scene.drawGraph(graph));
    editor.followSelection();
    popup.refresh();
  });
  host.watch<Beliefs>("beliefs", (beliefs) => {
    scene.drawBeliefs(beliefs);
    editor.lens.followBeliefs(editor.selected);
    editor.changed();
  });
  host.watch<Marks>("marks", (marks) => {
    scene.drawMarks(marks);
    scene.stage.toggleAttribute("data-picking", editor.picking);
    editor.followSelection();
  });

  // Picking starts from a panel, where the focus still is.
  const stopPicking = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.defaultPrevented || !editor.picking) return;
    editor.act("canvas.choose");
  };
  region.parentElement?.addEventListener("keydown", stopPicking, { signal: host.signal });

  // Cards stay hidden until there is a size to fit them to, so they are laid out only once.
  scene.world.hidden = true;
  let frameHeight = 0;
  const resizes = new ResizeObserver(() => {
    const { camera, stage, world, extent } = scene;
    if (!stage.clientWidth) return;
    const wasWhole = !!extent && within(extent, camera.view);
    const [across, down] = camera.room;
    camera.measure();
    // A status line that gains or loses a line must move nothing.
    const clear = wasWhole && (camera.view.bottom - extent.bottom) * camera.zoom >= camera.foot;
    const fromOutside = frameHeight !== frame.clientHeight;
    frameHeight = frame.clientHeight;
    const slight =
      fromOutside && clear && camera.room[0] === across && Math.abs(camera.room[1] - down) < 40;
    const main = region.parentElement;
    if (world.hidden && extent && main && !host.unrolled) {
      const beside = region.offsetWidth < main.clientWidth;
      const { top } = main.getBoundingClientRect();
      const cell = main.closest(".jp-Cell")?.getBoundingClientRect();
      if (cell) main.style.setProperty("--bnw-above", `${top - cell.top}px`);
      // The panel's room is of use only if width is short even when the frame is at its tallest.
      main.style.setProperty("--bnw-wanted", "100vh");
      camera.measure();
      if (beside && camera.tooNarrowFor(extent)) borrowRoom(main, editor);
      camera.measure();
      // A tall network opens in a taller frame. This happens once, so that edits move nothing.
      const wanted = camera.heightFor(extent) + stage.offsetTop;
      // One that opens folded will need all the room there is.
      if (!editor.lens.active) main.style.setProperty("--bnw-wanted", `${wanted}px`);
      camera.measure();
    }
    world.hidden = false;
    // A notice below the stage must not cut off cards that were in view.
    const cut = wasWhole && !!extent && extent.bottom > camera.view.bottom;
    if (cut || !(camera.chosen || slight)) scene.fit();
  });
  resizes.observe(scene.stage);
  // A view that was chosen for the cell does not suit the whole screen, nor the other way round.
  const refit = () => {
    scene.camera.measure();
    scene.fit();
  };
  region.closest(".bnw")?.addEventListener("fullscreenchange", refit, { signal: host.signal });
  host.signal.addEventListener("abort", () => resizes.disconnect());
  return frame;
}
