/** The table of one node as a spreadsheet, under its title and tools. */

import { pays } from "../canvas/kinds";
import { enter, html } from "../dom";
import type { Host } from "../host";
import { morph } from "../morph";
import { statesEditor } from "../states";
import { wireHandover } from "./handover";
import { wireKeys } from "./keys";
import { wirePointer } from "./pointer";
import { Sheet } from "./sheet";
import { type GridPart, rowCount, type Table, titled } from "./table";
import { footer, toolsMenu } from "./tools";

export function mountGrid(region: HTMLElement, host: Host): void {
  const chooser = html("select", { "aria-label": "Node whose table is shown" });
  const name = html("h3");
  const summary = html("span", { class: "bnw-muted bnw-grow" });
  const tools = html("div", { class: "bnw-grid-tools" });
  const title = html("div", { class: "bnw-grid-title" }, chooser, name, summary, tools);
  const message = html("p", { class: "bnw-grid-message bnw-muted" });
  const form = html("div", { class: "bnw-grid-form", "data-covers": "" });
  const states = html("div", { class: "bnw-grid-form", "data-covers": "", hidden: "" });
  const editor = html("div", { class: "bnw-grid-editor" });
  const versions = html("div", { class: "bnw-segments bnw-grid-versions", role: "group" });
  versions.ariaLabel = "Steps that the table serves";
  region.append(title, versions, message, form, states, editor);
  chooser.addEventListener("change", () =>
    host.send("workspace.select", { nodes: [chooser.value] }),
  );
  form.addEventListener("keydown", ({ key }) => key === "Escape" && host.send("table.close_form"));

  let sheet: Sheet | undefined;
  let listed = "";
  let showing = false;
  let refreshStates = () => {};
  const deliverEarlyKeys = wireHandover(region, host, () => sheet);

  function showEditor(shown: boolean): void {
    editor.hidden = tools.hidden = !shown;
  }

  function closeStates(): void {
    const hadFocus = states.matches(":focus-within");
    [states.hidden, refreshStates] = [true, () => {}];
    showEditor(true);
    if (hadFocus) sheet?.focus();
    states.replaceChildren();
  }

  function editStates(): void {
    const node = sheet?.table.node;
    const list = statesEditor(
      () => sheet?.table ?? { states: [] },
      async (op, args) => (await host.send(`table.${op}`, { node, ...args })).error,
    );
    const done = html("button", { type: "button", class: "bnw-primary" }, "Done");
    done.addEventListener("click", closeStates);
    const buttons = html("div", { class: "bnw-row bnw-grid-buttons" }, done);
    states.replaceChildren(
      html("div", { role: "group", "aria-label": "States" }, list.element, buttons),
    );
    states.hidden = false;
    showEditor(false);
    refreshStates = () => (sheet?.table.node === node ? list.refresh() : closeStates());
    enter(states.querySelector("input"));
  }
  states.addEventListener("keydown", ({ key }) => key === "Escape" && closeStates());

  /** The buttons stay while the node does, so that they keep the focus. */
  function showVersions(table?: Table): void {
    const listed = table?.versions ?? [];
    versions.hidden = !listed.length;
    while (versions.children.length > listed.length) versions.lastElementChild?.remove();
    listed.forEach(({ title, start, mark, shown }, at) => {
      const old = versions.children[at] as HTMLElement | undefined;
      const button = old ?? versions.appendChild(html("button", { type: "button" }));
      button.textContent = `${title} ${mark}`.trim();
      button.ariaPressed = String(shown);
      button.onclick = () => sheet?.send("choose_table", { start });
    });
  }

  host.watch<GridPart>("grid", (part) => {
    if (!part?.table) sheet?.commit();
    const anew = !showing;
    showing = !!part?.table;
    if (!states.hidden && (!part?.table || part.table.joint || pays(part.table))) closeStates();
    if (!part) return;
    const { table, choices } = part;
    if (listed !== JSON.stringify(choices)) {
      listed = JSON.stringify(choices);
      const prompt = html("option", { value: "", disabled: "" }, "Choose a node…");
      const option = ([value, title]: [string, string]) =>
        html("option", { value, "data-hint": title === value ? null : value }, title);
      chooser.replaceChildren(prompt, ...choices.map(option));
    }
    chooser.value = table?.node ?? "";
    chooser.hidden = !choices.length;
    name.hidden = !chooser.hidden || !table || !!table.joint;
    title.hidden = chooser.hidden && name.hidden;
    name.textContent = name.title = table ? titled(table).node : "";
    summary.textContent = summary.title = table ? describe(titled(table)) : "";
    showVersions(table);
    message.textContent = part.message ?? "";
    message.hidden = !!table;

    const hadFocus = [form, editor].find((element) => element.matches(":focus-within"));
    form.hidden = !part.form;
    showEditor(!!table && !part.form && !!states.hidden);
    if (table?.joint) tools.hidden = true;
    morph(form, part.form ?? "");
    if (!table) return;
    sheet ??= mountSheet(editor, tools, host, table, editStates);
    sheet.show(table, anew);
    refreshStates();
    deliverEarlyKeys();
    // The panel that pointed at a cell has given way to the table, and so does its focus.
    if (anew && table.lit && region.closest(".bnw")?.matches(":focus")) sheet.focus();
    if (hadFocus?.hidden && form.hidden) sheet.focus();
    else if (hadFocus?.hidden) enter(form.querySelector("[name]"));
  });
}

function describe(table: Table): string {
  if (table.gate) return table.gate.summary;
  const parents = table.parents.map(([name]) => name).join(", ");
  if (table.kind === "sum") return "weighted sum";
  if (table.kind)
    return `${table.kind === "utility" ? "utility" : "policy"}${parents && `, by ${parents}`}`;
  if (!parents) return "prior probabilities";
  const rows = rowCount(table);
  return `${rows > 16 ? `${rows.toLocaleString("en")} rows, ` : ""}given ${parents}`;
}

function mountSheet(
  editor: HTMLElement,
  tools: HTMLElement,
  host: Host,
  table: Table,
  editStates: () => void,
): Sheet {
  const sheet = new Sheet(host, table);
  const foot = footer(sheet);
  tools.append(toolsMenu(sheet, editStates, foot.editCases));
  const rule = html("p", { class: "bnw-grid-rule bnw-muted bnw-small" });
  editor.append(rule, sheet.view.frame, foot.element);
  sheet.view.measure(table);
  sheet.onDraw = () => {
    rule.textContent = sheet.table.gate?.rule ?? sheet.table.rule ?? "";
    rule.hidden = !rule.textContent;
    foot.update();
  };
  wireKeys(sheet);
  wirePointer(sheet);
  return sheet;
}
