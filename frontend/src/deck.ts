/** A deck of slides. Going forward steps a widget, then shows a fragment, then turns. */

import { writeOut } from "./handout";
import { turn } from "./presenting";

const SMALLEST_FONT = 12;
const SWIPE = 60;
const PATIENCE = 10_000;

function all<T extends HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

function beatOf(element: Element): number {
  return Number(element.closest<HTMLElement>("[data-beat]")?.dataset.beat ?? Number.NaN);
}

/** An offline page on a slide. It stays loaded, so it keeps its evidence; see presenting.ts. */
class Frame {
  private atEnd = false;
  private loading?: Promise<unknown>;
  private readonly awaited = new Map<string, (moved: boolean) => void>();

  constructor(readonly element: HTMLIFrameElement) {}

  load(): Promise<unknown> {
    if (!this.loading) this.element.srcdoc = this.element.dataset.page ?? "";
    this.loading ??= this.reply("ready");
    return this.loading;
  }

  hear(kind: string, moved: boolean): void {
    if (kind === "ready") {
      this.rest(this.atEnd);
      this.followTheme();
    }
    this.awaited.get(kind)?.(moved);
  }

  followTheme(): void {
    const scheme = document.documentElement.style.colorScheme;
    this.element.contentWindow?.postMessage({ bnwidgets: "theme", scheme }, "*");
  }

  /** Folds a derivation or a quiz up to its start, or unfolds it to its end. */
  rest(atEnd: boolean): void {
    this.atEnd = atEnd;
    this.element.contentWindow?.postMessage({ bnwidgets: "rest", atEnd }, "*");
  }

  /** Whether the page had a step to take. */
  async move(by: number): Promise<boolean> {
    await this.load();
    this.element.contentWindow?.postMessage({ bnwidgets: "move", by }, "*");
    return this.reply("moved");
  }

  /** A page that never answers must not hold up the talk. */
  private reply(kind: string): Promise<boolean> {
    return new Promise((resolve) => {
      this.awaited.set(kind, resolve);
      setTimeout(() => resolve(false), PATIENCE);
    });
  }
}

const stage = document.querySelector(".deck-stage") as HTMLElement;
const slides = all(".deck-slide");
const frames = all<HTMLIFrameElement>("iframe[data-page]").map((element) => new Frame(element));
let [place, beat] = [0, 0];
let moves = Promise.resolve();

const framesOn = (at: number) => frames.filter(({ element }) => slides[at]?.contains(element));
const lastBeat = (at: number) => Math.max(0, ...all("[data-beat]", slides[at]).map(beatOf));

/** Whatever lies behind the place shown is unfolded, and whatever lies ahead is folded up. */
async function show(at: number, newBeat = 0, backwards = false): Promise<void> {
  // A widget left on the full screen would keep the mouse from every other slide.
  if (document.fullscreenElement?.matches("iframe"))
    await document.exitFullscreen().catch(() => {});
  [place, beat] = [Math.min(Math.max(at, 0), slides.length - 1), newBeat];
  slides.forEach((slide, index) => {
    slide.classList.toggle("deck-now", index === place);
    if (index > place || (index === place && !beat && !backwards)) slide.scrollTop = 0;
  });
  for (const block of all("[data-beat]", slides[place])) {
    block.classList.toggle("deck-later", beatOf(block) > beat);
  }
  for (const frame of frames) {
    const slidesAhead = slides.findIndex((slide) => slide.contains(frame.element)) - place;
    const ahead = slidesAhead || beatOf(frame.element) - beat;
    frame.rest(ahead < 0 || (ahead === 0 && backwards));
    if (slidesAhead === 0 || slidesAhead === 1) frame.load();
  }
  // A hidden frame would keep the keys.
  if (!document.activeElement?.closest(".deck-controls")) {
    window.focus();
    stage.focus({ preventScroll: true });
  }
  for (const counter of all(".deck-controls output")) {
    counter.textContent = `${place + 1} / ${slides.length}`;
  }
  stage.style.setProperty("--progress", String(place / Math.max(slides.length - 1, 1)));
  try {
    history.replaceState(null, "", `#${place + 1}`);
  } catch {
    // Safari refuses to change the address too often, as when a key is held down.
  }
}

async function advance(by: 1 | -1): Promise<void> {
  const here = framesOn(place).filter(({ element }) => beatOf(element) === beat);
  for (const frame of by > 0 ? here : here.reverse()) if (await frame.move(by)) return;
  if (beat + by >= 0 && beat + by <= lastBeat(place)) await show(place, beat + by, by < 0);
  else if (turn(slides[place] as HTMLElement, by)) return;
  else if (slides[place + by]) await show(place + by, by > 0 ? 0 : lastBeat(place + by), by < 0);
}

/** Moves wait their turn, so that none is lost while a frame loads. */
const queued = (move: () => void | Promise<void>) => () => {
  moves = moves.then(move).catch(reportError);
};
const [forward, back] = [queued(() => advance(1)), queued(() => advance(-1))];

/** Between the desktop's theme and the other one. */
function switchTheme(): void {
  const { style } = document.documentElement;
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme ? "" : other;
  for (const frame of frames) frame.followTheme();
}

const KEYS = new Map<string, () => unknown>([
  ...["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => [key, forward] as const),
  ...["ArrowLeft", "ArrowUp", "PageUp"].map((key) => [key, back] as const),
  ["Home", queued(() => show(0))],
  ["End", queued(() => show(slides.length - 1, lastBeat(slides.length - 1), true))],
  ["d", switchTheme],
  ["n", () => stage.classList.toggle("deck-with-notes")],
  [
    "f",
    () =>
      document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen?.(),
  ],
]);

/** Shrinks the text of a crowded slide until it fits; past that, the slide scrolls. */
function fit(slide: HTMLElement): void {
  const spills = () =>
    slide.scrollHeight > slide.clientHeight || slide.scrollWidth > slide.clientWidth;
  let size = Number.parseFloat(getComputedStyle(slide).fontSize);
  while (spills() && size > SMALLEST_FONT) slide.style.fontSize = `${--size}px`;
}

function scale(): void {
  const factor = Math.min(innerWidth / stage.offsetWidth, innerHeight / stage.offsetHeight);
  stage.style.setProperty("--scale", String(factor));
}

function followHash(): void {
  show((Number.parseInt(location.hash.slice(1), 10) || place + 1) - 1);
}

function actionOf(key: string, shiftKey: boolean): (() => unknown) | undefined {
  return key === " " && shiftKey ? back : (KEYS.get(key) ?? KEYS.get(key.toLowerCase()));
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const own = key === " " ? "input, textarea, select, summary" : "input, textarea, select";
  if (event.ctrlKey || event.metaKey || event.altKey || (target as Element).closest(own)) return;
  const act = actionOf(key, event.shiftKey);
  if (act) event.preventDefault();
  act?.();
});

addEventListener("message", ({ source, data }) => {
  const frame = frames.find(({ element }) => element.contentWindow === source);
  if (frame && data?.bnwidgets === "key") actionOf(data.key, data.shiftKey)?.();
  else frame?.hear(data?.bnwidgets, data?.moved);
});

for (const button of all(".deck-controls button")) {
  button.addEventListener("click", () => KEYS.get(button.dataset.key ?? "")?.());
}

let touched: Touch | undefined;
addEventListener("touchstart", ({ touches }) => {
  touched = touches.length === 1 ? touches[0] : undefined;
});
addEventListener("touchend", ({ changedTouches: [end] }) => {
  if (!touched || !end) return;
  const [across, down] = [end.clientX - touched.clientX, end.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) (across < 0 ? forward : back)();
});

function writeHandout(): void {
  const styles = document.getElementById("deck-paper") as HTMLTemplateElement;
  for (const { element } of frames) writeOut(element, styles);
}

addEventListener("beforeprint", writeHandout, { once: true });
addEventListener("resize", scale);
addEventListener("hashchange", followHash);
addEventListener("load", () => slides.forEach(fit));
slides.forEach(fit);
scale();
followHash();
