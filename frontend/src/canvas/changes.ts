/** What the last finding moved most: a line that names those nodes, and marks on their chips. */

import { html, put } from "../dom";
import type { Card } from "./card";
import { type Change, titlesOf } from "./data";
import type { Editor } from "./editor";
import { button } from "./popup";

const HELP = "The beliefs that the last change of findings or interventions moved most.";

export function changesOf(editor: Editor) {
  const { scene } = editor;
  const list = html("div");
  const hide = button("Hide what moved", () => draw([]), "×");
  const element = html(
    "div",
    { class: "bnw-changes", role: "group", "aria-label": "Moved most", hidden: "" },
    html("b", { title: HELP }, "Moved most"),
    list,
    html("span", { title: "The tick on a bar is its probability with no evidence" }, "prior"),
    hide,
  );
  let marks: HTMLElement[] = [];
  let drawn = "";

  function entry(card: Card, [, state, mark, text]: Change): HTMLElement {
    const item = button("", () => editor.show(card));
    const way = html("span", { "aria-hidden": true }, `${mark.charAt(0)} `);
    item.append(html("b", {}, way, card.title), ` ${titlesOf(card.node)[state]}: ${text}`);
    return item;
  }

  function draw(changes: Change[]): void {
    if (element.contains((element.getRootNode() as Document).activeElement)) editor.focus();
    for (const mark of marks) {
      mark.parentElement?.removeAttribute("data-changed");
      mark.remove();
    }
    marks = [];
    const entries = changes.flatMap((change) => {
      const card = scene.named.get(change[0]);
      if (!card) return [];
      const mark = html("span", { class: "bnw-card-change", "aria-hidden": true });
      mark.dataset.mark = change[2];
      put(card.element, "data-changed", "");
      marks.push(card.element.appendChild(mark));
      return entry(card, change);
    });
    list.replaceChildren(...entries);
    put(element, "hidden", !entries.length && "");
  }

  list.addEventListener(
    "wheel",
    (event) => {
      if (event.deltaX || list.scrollWidth <= list.clientWidth) return;
      event.preventDefault();
      list.scrollLeft += event.deltaY;
    },
    { passive: false },
  );

  function refresh(): void {
    const changes = scene.beliefs?.changes ?? [];
    const titles = changes.flatMap(([name]) => {
      const card = scene.named.get(name);
      return card ? [card.title, card.node.state_labels] : [];
    });
    const key = JSON.stringify([changes, titles]);
    if (key === drawn) return;
    drawn = key;
    // The numbers go first. Laying this out as well would often cost them their frame.
    requestAnimationFrame(() => setTimeout(() => key === drawn && draw(changes)));
  }

  return { element, refresh };
}
