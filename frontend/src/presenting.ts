/** A page inside a deck of slides: it unfolds on the clicker's keys, and passes those keys up. */

import { closest } from "./dom";

/** Something that is told a step at a time. */
export interface Telling {
  /** Takes a step forward or back. False if there is none to take. */
  move(by: number): boolean;
  /** Goes to the start, or to the end. */
  rest(atEnd: boolean): void;
}

const CLICKER = ["PageUp", "PageDown"];
const DECK_KEYS = /^(Arrow\w+|Home|End| |d|f|n)$/;
const TYPING = "textarea, [role=grid], input:not([type=radio], [type=checkbox])";
const SCREENFUL = 0.8;

/** Scrolls by most of a screen. False if next to nothing was left to see that way. */
export function turn(panel: HTMLElement, by: number): boolean {
  const { scrollTop, scrollHeight, clientHeight } = panel;
  const left = by > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
  panel.scrollTop += by * SCREENFUL * clientHeight;
  return left > 24;
}

/** Picks a question's right choice, unless one is picked. */
export function answer(question: HTMLElement | undefined): void {
  const right = question?.querySelector<HTMLInputElement>(".bnw-choice:not(.bnw-wrong) input");
  if (right && !question?.querySelector(":checked")) right.checked = true;
}

/** One question at a time: first alone, then with its answer, a screenful at a time. */
function quiz(panel: HTMLElement, questions: HTMLFormElement[]): Telling {
  let now = 0;
  const answered = () => questions[now]?.querySelector(":checked");
  const show = (at: number, atEnd: boolean) => {
    now = at;
    questions.forEach((question, index) => {
      question.classList.toggle("bnw-off-slide", index !== at);
    });
    if (atEnd) answer(questions[now]);
    panel.scrollTop = atEnd ? panel.scrollHeight : 0;
  };
  return {
    move(by) {
      if (turn(panel, by)) return true;
      if (by > 0 && !answered()) answer(questions[now]);
      else if (by < 0 && answered()) questions[now]?.reset();
      else if (questions[now + by]) show(now + by, by < 0);
      else return false;
      return true;
    },
    rest(atEnd) {
      if (!atEnd) for (const question of questions) question.reset();
      show(atEnd ? questions.length - 1 : 0, atEnd);
    },
  };
}

type Pane = [root: HTMLElement, derivation: (panel: HTMLElement) => Telling];

function tellingOf([root, derivation]: Pane): Telling {
  const panel = root.querySelector(".bnw-panel") as HTMLElement;
  const questions = [...panel.querySelectorAll<HTMLFormElement>(".bnw-question:has(input)")];
  return questions.length ? quiz(panel, questions) : derivation(panel);
}

/** The panes of a page are told from left to right. */
export function joinDeck(panes: Pane[]): void {
  const tellings = panes.map(tellingOf);
  const move = (by: number) =>
    (by > 0 ? tellings : tellings.toReversed()).some((telling) => telling.move(by));
  let inDeck = false;
  const tell = (bnwidgets: string, more = {}) => parent.postMessage({ bnwidgets, ...more }, "*");

  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data?.bnwidgets === "move") tell("moved", { moved: move(data.by) });
    if (data?.bnwidgets === "theme") document.documentElement.style.colorScheme = data.scheme;
    if (data?.bnwidgets !== "rest") return;
    inDeck = true;
    for (const [root] of panes) root.classList.add("bnw-in-deck");
    for (const telling of tellings) telling.rest(data.atEnd);
  });

  // Someone who came by Tab needs the keys. Someone who clicked is still presenting.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });
  const pass = (event: KeyboardEvent) => {
    const { key, shiftKey, type } = event;
    if (key === "Tab") tabbed = true;
    if (!inDeck || event.ctrlKey || event.metaKey || event.altKey) return;
    const free = !tabbed && DECK_KEYS.test(key) && !closest(event, TYPING);
    if (!free && !CLICKER.includes(key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "keydown") tell("key", { key, shiftKey });
  };
  // Space presses a button as it rises.
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, pass, { capture: true });
  tell("ready");
}
