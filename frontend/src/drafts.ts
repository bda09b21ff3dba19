/** Carrying drafts between Python and the browser's store; see views/recovery.py. */

import { closest, html } from "./dom";
import type { Host } from "./host";
import { morph } from "./morph";
import { type Changes, change, type Draft, newestFirst } from "./store";

interface DraftPart {
  /** Changes whenever Python has something more to store or delete. */
  edition: number;
  cell: string;
  large: boolean;
  most: number;
  html: string;
}

const LARGE_PAUSE_MS = 1500;
const SMALL_PAUSE_MS = 60;
/** Sent when a widget that has left the page has stored its last edit. */
const LATE_DRAFT = "bnwidgets-late-draft";

export function mountDrafts(root: HTMLElement, region: HTMLElement, host: Host): void {
  let [timer, edited] = [0, false];
  let part: DraftPart | undefined;
  let discarded: Draft | undefined;

  const barred = html(
    "div",
    { class: "bnw-drafts", role: "alert" },
    "This browser's storage is full or turned off, so no draft is kept. Save your work.",
  );
  const apply = (changes: Changes) =>
    change(changes, part?.most ?? Infinity).then(
      () => barred.remove(),
      () => region.before(barred),
    );
  const stored = () => newestFirst().catch(() => []);

  async function store(): Promise<void> {
    timer = 0;
    const { result } = await host.send<Changes>("drafts.take");
    if (result) await apply(result);
    if (host.signal.aborted) dispatchEvent(new Event(LATE_DRAFT));
  }

  /** A draft without its text, and with what only the browser knows about it. */
  function record({ text: _, ...draft }: Draft) {
    const when = new Date(draft.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "medium",
    });
    const cells = [...document.querySelectorAll<HTMLElement>(".bnw-drafts[data-cell]")];
    const elsewhere = draft.cell !== part?.cell && cells.some((c) => c.dataset.cell === draft.cell);
    return { ...draft, when, elsewhere };
  }

  async function report(op: "found" | "browse"): Promise<void> {
    const records = (await stored()).map(record);
    if (op === "browse" || records.length || part?.html) host.send(`drafts.${op}`, { records });
  }

  async function act(action: string | undefined, id: string | undefined): Promise<void> {
    // Another widget may have gone on with a draft since it was listed.
    const draft = action === "revive" ? discarded : (await stored()).find((it) => it.id === id);
    if (!draft) return report("browse");
    if (action === "restore") {
      const data = await new Blob([draft.text]).arrayBuffer();
      const { result } = await host.send<Changes>(
        "drafts.restore",
        { record: record(draft) },
        data,
      );
      if (result) await apply(result);
      return;
    }
    const undo = action === "revive";
    discarded = draft;
    await apply(undo ? { put: [draft], delete: [] } : { put: [], delete: [draft.id] });
    await host.send("drafts.discard", { record: record(draft), undo });
    const next = undo ? "restore" : "revive";
    region
      .querySelector<HTMLElement>(`[data-draft=${next}][data-id="${CSS.escape(draft.id)}"]`)
      ?.focus();
  }

  region.hidden = true;
  host.watch<DraftPart>("draft", (next) => {
    if (!next) return;
    const last = part;
    part = next;
    region.dataset.cell = next.cell;
    if (next.html !== last?.html) morph(region, next.html);
    region.hidden = !next.html;
    // What the cell's own code made needs no draft, and would crowd out those drawn by hand.
    if (!last) report("found");
    else if (next.edition !== last.edition) {
      edited = true;
      clearTimeout(timer);
      timer = setTimeout(store, next.large ? LARGE_PAUSE_MS : SMALL_PAUSE_MS);
    }
  });
  addEventListener(LATE_DRAFT, () => part && !edited && report("found"), { signal: host.signal });
  host.signal.addEventListener("abort", () => {
    if (!timer) return;
    clearTimeout(timer);
    store();
  });
  root.addEventListener("click", (event) => {
    if (event.detail > 1) return;
    const button = closest(event, "button[data-draft]");
    if (button) act(button.dataset.draft, button.dataset.id);
    else if (closest(event, "[data-drafts]")) report("browse");
  });
}
