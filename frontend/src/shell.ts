/** The frame of every widget. Each region appears when its part does. */

import { mountCanvas } from "./canvas/canvas";
import { wireControls } from "./controls";
import { wireCytoscape } from "./cytoscape";
import { closest, enter, html, icon, track } from "./dom";
import { mountDrafts } from "./drafts";
import { mountGrid } from "./grid/grid";
import type { Host } from "./host";
import { wireKeys } from "./keys";
import { morph } from "./morph";
import { wireSortables } from "./sortable";
import { drawTimeline } from "./timeline/drawing";
import { wireTimeline } from "./timeline/keys";

export function mountShell(root: HTMLElement, host: Host): void {
  const toolbar = html("div", { class: "bnw-toolbar" });
  const questions = html("span", { class: "bnw-questions" });
  const canvas = html("div", { class: "bnw-canvas-region" });
  const splitter = html("div", { class: "bnw-splitter" });
  const tabs = html("div", { class: "bnw-tabs" });
  const grid = html("div", { class: "bnw-grid-region" });
  const panel = html("div", { class: "bnw-panel", tabindex: 0, role: "group" });
  const fold = html("button", { type: "button", class: "bnw-tool bnw-fold" }, icon("M6 3l5 5-5 5"));
  const side = html("div", { class: "bnw-side" }, fold, tabs, grid, panel);
  const main = html("div", { class: "bnw-main" }, canvas, splitter, side);
  const status = html("div", { class: "bnw-status", role: "status" });
  panel.ariaLabel = "Panel";
  fold.ariaLabel = fold.title = "Fold or unfold the panel";
  const drafts = html("div", { class: "bnw-drafts", role: "group", "aria-label": "Drafts" });
  root.append(toolbar, drafts, main, status);
  keepInView(root, host);

  for (const [part, region] of Object.entries({ toolbar, questions, tabs, panel, status })) {
    host.watch<string>(part, (markup) => {
      region.hidden = markup === null;
      const revealed = region.querySelector("[data-reveal]");
      const page = region.firstElementChild;
      const focused = region.querySelector("[data-focus]");
      const inUse = root.matches(":focus-within");
      morph(region, markup ?? "", drawTimeline);
      const asking = region.querySelector<HTMLElement>("[data-focus]");
      if (inUse && asking !== focused) enter(asking);
      // A region that goes must not let the focus fall out to the notebook.
      if (
        inUse &&
        region.hidden &&
        (region.matches(":focus-within") || !root.matches(":focus-within"))
      ) {
        root.focus({ preventScroll: true });
      }
      if (region.firstElementChild !== page) region.scrollTop = 0;
      reveal(region, revealed);
      if (!questions.isConnected) toolbar.querySelector("[data-slot]")?.append(questions);
      // A panel may have a place for the grid, which otherwise stands in for the panel.
      const home = panel.querySelector("[data-slot]") ?? side;
      if (grid.parentElement !== home) home.insertBefore(grid, home === side ? panel : null);
    });
  }
  // Known before the canvas mounts, since it fits the network to the room that it finds.
  const hasSide = host.shows("grid") || host.shows("panel");
  side.hidden = !hasSide;
  splitter.hidden = !(hasSide && host.shows("graph"));
  main.classList.toggle("bnw-with-canvas", host.shows("graph"));
  main.classList.toggle("bnw-with-side", hasSide);
  main.classList.toggle("bnw-with-both", !splitter.hidden);
  mountWhenShown(host, "graph", canvas, mountCanvas);
  mountWhenShown(host, "grid", grid, mountGrid);

  mountDrafts(root, drafts, host);
  wireControls(root, host);
  wireSortables(root, host);
  wireTimeline(panel, host);
  wireKeys(root, host);
  wireCytoscape(root, host);
  splitter.addEventListener("pointerdown", (down) => {
    down.preventDefault();
    main.removeAttribute("data-folded");
    const { right, width } = main.getBoundingClientRect();
    track(down, ({ clientX }) => {
      const share = Math.min(Math.max((right - clientX) / width, 0.2), 0.8);
      main.style.setProperty("--bnw-side", `${100 * share}%`);
    });
  });
  questions.addEventListener("change", () => main.removeAttribute("data-folded"));
  root.addEventListener("click", (event) => {
    if (closest(event, ".bnw-fold")) main.toggleAttribute("data-folded");
    if (closest(event, "[data-op^='explorer.show'], [role=tab]"))
      main.removeAttribute("data-folded");
    if (!closest(event, "[data-fullscreen]")) return;
    if (document.fullscreenElement) document.exitFullscreen();
    else root.requestFullscreen();
  });
}

/** Scroll the region, and not the page, to an element that has newly asked for it. */
function reveal(region: HTMLElement, before: Element | null): void {
  const element = region.querySelector<HTMLElement>("[data-reveal]");
  if (!element || element === before) return;
  const [inner, outer] = [element.getBoundingClientRect(), region.getBoundingClientRect()];
  // The status line rides at the edge of the screen, and hides whatever is below it.
  const status = region.closest(".bnw")?.querySelector(".bnw-status")?.getBoundingClientRect();
  const edge = status && status.top > outer.top + 120 ? status.top : outer.bottom;
  const page = region.lastElementChild as HTMLElement;
  // While the region's own foot is off the screen, its last element needs room to rise into.
  if (edge < outer.bottom - 1) page.style.marginBottom = `${outer.bottom - edge}px`;
  const hidden = Math.max(inner.bottom - Math.min(outer.bottom, edge) + 32, 0);
  region.scrollTop += Math.min(hidden, inner.top - outer.top - 44);
}

/** While the widget's foot is off the screen, the status line rides at the edge of what is on. */
function keepInView(root: HTMLElement, host: Host): void {
  const threshold = Array.from({ length: 201 }, (_, step) => step / 200);
  const observer = new IntersectionObserver(
    (entries) => {
      const { boundingClientRect: whole, intersectionRect: seen } = entries.at(-1) ?? {};
      const cut = whole && seen && seen.height > 160 && host.live ? whole.bottom - seen.bottom : 0;
      for (const line of root.querySelectorAll<HTMLElement>(".bnw-status, .bnw-link-banner")) {
        line.style.translate = cut > 3 ? `0 ${2 - cut}px` : "";
      }
    },
    { threshold },
  );
  // Around Cytoscape the frame has no box of its own, so what holds both is watched.
  requestAnimationFrame(() => observer.observe(root.closest(".bnw-cytoscape") ?? root));
  host.signal.addEventListener("abort", () => observer.disconnect());
}

function mountWhenShown(
  host: Host,
  part: string,
  region: HTMLElement,
  mount: (region: HTMLElement, host: Host) => void,
): void {
  let mounted = false;
  host.watch(part, (data) => {
    region.hidden = data === null;
    if (mounted || region.hidden) return;
    mounted = true;
    mount(region, host);
  });
}
