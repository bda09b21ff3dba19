/** What the canvas says over the stage: how to begin, what it waits for, and what is wrong. */

import { html } from "../dom";
import { stateText } from "../grid/table";
import { menuButton } from "../menu";
import { changesOf } from "./changes";
import { titleOf, titlesOf } from "./data";
import { showDescription } from "./details";
import type { Editor } from "./editor";
import { button, type Popup } from "./popup";
import { stepperOf } from "./stepper";

/** The other examples are in a menu. */
const FIRST_EXAMPLES = 3;

export function noticesOf(editor: Editor, popup: Popup) {
  const { scene, host } = editor;
  const welcome = html("div", { class: "bnw-welcome" });
  const prompt = html("div", { class: "bnw-prompt", role: "status" });
  const problem = html("div", { class: "bnw-problem", role: "alert" });
  const label = html("div", { class: "bnw-sampled", role: "status" });
  const legend = html("div", { class: "bnw-legend" });
  const changes = changesOf(editor);
  const stepper = stepperOf(editor);
  const foot = html(
    "div",
    { class: "bnw-foot" },
    html("div", {}, legend, changes.element, stepper.element),
  );
  const about = button("", () => showDescription(editor, popup));
  Object.assign(about, { className: "bnw-about", title: "Title and description (I)" });
  const shown = new Map<HTMLElement, string>();

  /** Fill a notice afresh when `facts` change; hide it while there are none. */
  function fill(notice: HTMLElement, facts: unknown, content: () => (Node | string)[]): void {
    const key = facts ? JSON.stringify(facts) : "";
    if (shown.get(notice) === key) return;
    shown.set(notice, key);
    if (notice.matches(":focus-within")) editor.focus();
    notice.hidden = !key;
    notice.replaceChildren(...(key ? content() : []));
  }

  const sender = (label: string, op: string, args = {}) =>
    button(label, () => editor.act(op, args));

  function examples(titles: string[]): HTMLElement[] {
    const items = titles.map((title) => ({
      label: title,
      run: () => editor.act("canvas.example", { title }),
    }));
    const first = items.splice(0, FIRST_EXAMPLES).map(({ label, run }) => button(label, run));
    const more = menuButton(
      "More examples",
      () => [["", items]],
      () => editor.focus(),
    );
    return items.length ? [...first, more] : first;
  }

  function refresh(): void {
    const { graph, beliefs, marks, cards } = scene;
    const { title = "", note = "" } = graph.about ?? {};
    const opening = note.slice(0, 300);
    fill(about, (title || note) && [title, opening], () => [html("b", {}, title), " ", opening]);
    fill(welcome, !cards.length && !graph.texts?.length && host.live && graph.examples, () => [
      html("h3", {}, "Double-click anywhere to add a node"),
      html(
        "p",
        {},
        "Then drag from the dot below one node to another to draw an arc. Decisions and utilities are under Actions.",
      ),
      html("p", {}, graph.examples.length ? "Or start from an example:" : ""),
      html("div", {}, ...examples(graph.examples)),
      graph.takes_data ? html("div", {}, sender("Or from a data file", "explorer.show_data")) : "",
    ]);
    const { source, offer: arc } = editor;
    const offered = arc && "Draw it over time?";
    const boxing = editor.boxing ? "Drag a box round the nodes to select." : undefined;
    const asked = source
      ? `Choose the child of ${source.name}.`
      : (boxing ?? offered ?? marks?.prompt);
    const answers = () => {
      if (source) return [button("Cancel", () => editor.endArc())];
      if (boxing) return [button("Cancel", () => editor.setBoxing(false))];
      if (!arc) return [sender("Done", "canvas.choose")];
      const when = arc.lag > 1 ? `${arc.lag} steps` : "the step";
      const take = button(`From ${when} before`, () => editor.takeOffer());
      const cancel = button("Cancel", () => editor.dropOffer());
      const opposite = editor.scene.arcBetween(arc.child.name, arc.parent.name);
      const reverse = () => {
        editor.dropOffer();
        if (opposite) editor.reverse(opposite);
      };
      const other = opposite && !opposite.lag ? [button("Reverse the arc instead", reverse)] : [];
      return [take, html("kbd", {}, "Y"), ...other, cancel];
    };
    prompt.parentElement?.toggleAttribute("data-prompting", !!asked);
    fill(prompt, asked, () => [
      html("span", {}, asked ?? ""),
      ...answers(),
      html("kbd", {}, "Esc"),
    ]);
    const findings = beliefs?.findings ?? [];
    const clashing = findings.filter(({ node }) => beliefs?.conflict.includes(node));
    const { sampled, offer } = beliefs ?? {};
    const approximate = (text: string, samples?: number) =>
      sender(text, "workspace.approximate", { samples });
    fill(label, sampled && [sampled.text, sampled.more], () => [
      html("p", {}, sampled?.text ?? ""),
      html(
        "div",
        { class: "bnw-row" },
        !!sampled?.more &&
          approximate(`Use ${sampled.more.toLocaleString("en")} samples`, sampled.more),
        approximate("Stop estimating", 0),
      ),
    ]);
    const [outlook = "", resting = ""] = [beliefs?.outlook?.text, beliefs?.resting?.legend];
    fill(legend, outlook + resting, () =>
      outlook ? [html("b", {}, outlook), ` ${resting}`] : [resting],
    );
    const { node: decision, options = [] } = beliefs?.choose ?? {};
    const chosen = (state: string) => {
      const own = editor.scene.cards.find(({ node }) => node.name === decision)?.node;
      return own && stateText(titleOf(own), titlesOf(own)[own.states.indexOf(state)]);
    };
    const choose = (state: string) =>
      sender(`Choose ${chosen(state)}`, "workspace.observe", {
        node: decision,
        state,
      });
    changes.refresh();
    stepper.refresh();
    const step = beliefs?.time?.impossible ?? null;
    const trouble = !sampled && beliefs?.problem;
    fill(problem, trouble && [trouble, clashing, options, findings.length], () => [
      html("p", {}, beliefs?.problem ?? ""),
      html(
        "div",
        { class: offer ? "bnw-row bnw-offer" : "bnw-row" },
        !!offer && approximate("Estimate by sampling"),
        ...options.map(choose),
        ...clashing.map(({ node, text }) => sender(`Clear ${text}`, "workspace.clear", { node })),
        step !== null &&
          sender(`Clear step ${step.toLocaleString("en")}`, "workspace.clear_step", { step }),
        (findings.length > 0 || step !== null) && sender("Clear all findings", "workspace.clear"),
      ),
    ]);
  }

  return { about, elements: [foot, welcome, prompt, problem, label], refresh };
}
