/** views/table/view.py for a page: what each gesture on a table does. */

import type { NodeData } from "../canvas/data";
import { copied, copiedTable, rowText } from "./clipboard";
import type { History } from "./history";
import { TRANSPOSED } from "./orientation";
import { Refusal } from "./refusal";
import { balanced, normalised, type Row } from "./rows";
import type { CellName, Sheet } from "./sheet";
import { count, quoted, rowsText } from "./wording";

interface Args {
  node: string;
  cell: CellName;
  /** Left out by tools that act on the whole table. */
  corners: CellName[];
  text: string;
  value: number;
  gesture: string;
}

/** A policy is only read, and the tools for rows that sum to 1 need probabilities. */
function requireFitting(op: string, node: string, kind: NodeData["kind"]): void {
  if (kind && ["normalise", "complement", "uniform"].includes(op)) {
    const noun = kind === "sum" ? "weighted sum" : kind;
    throw new Refusal(`${quoted(node)} is a ${noun}, and holds no probabilities.`);
  }
  if (kind === "decision" && !["copy", "discard"].includes(op)) {
    throw new Refusal(`${quoted(node)} is a decision. Its policy follows from the other tables.`);
  }
}

export function tableIntents(history: History, sheetOf: (node: string) => Sheet) {
  let drag: { gesture: string; sheet: Sheet; row: number; start: Row } | undefined;

  const draftsAmong = (sheet: Sheet, rows: number[]) => rows.filter((row) => sheet.drafts.has(row));

  const intents: Record<string, (sheet: Sheet, args: Args) => unknown> = {
    edit(sheet, { cell, text }) {
      const [row, column] = sheet.locate(cell);
      sheet.enter(new Map([[row, new Map([[column, sheet.read(text)]])]]));
    },
    drag(sheet, { cell, value, gesture }) {
      const [row, column] = sheet.locate(cell);
      if (drag?.gesture !== gesture || drag.sheet !== sheet || drag.row !== row) {
        drag = { gesture, sheet, row, start: sheet.inUse(row) };
      }
      const moved = sheet.moved(drag.start, column, value);
      if (moved) sheet.put(new Map([[row, moved]]), "", gesture);
    },
    clear(sheet, { corners }) {
      sheet.clear(sheet.block(corners));
    },
    copy(sheet, { corners }) {
      if (corners) {
        const { rows, columns } = sheet.block(corners);
        const part = (row: Row) => row.slice(columns[0]).slice(0, columns.length);
        return { copy: copied(rows.map((row) => part(sheet.row(row)))) };
      }
      history.say(`Copied the table of ${sheet.shown.node}, with its labels.`);
      return { copy: copiedTable(sheet.family, sheet.rows) };
    },
    paste(sheet, { corners, text }) {
      const [entries, transposed] = sheet.pasted(text, sheet.block(corners));
      const turned = transposed ? ` ${TRANSPOSED}` : "";
      const rows = [...entries.keys()];
      sheet.enter(entries, `Filled in ${rowsText(rows.length)} of ${sheet.shown.node}.${turned}`);
      const drafts = draftsAmong(sheet, rows).length;
      const share = `${count(drafts)} of ${rowsText(rows.length)}`;
      if (drafts) history.say(`${share} cannot be used yet; see the drafts.${turned}`, true);
      const columns = [...entries.values()].flatMap((cells) => [...cells.keys()]);
      return [Math.min, Math.max].map((end) =>
        [rows, columns].map((side) => side.reduce((a, b) => end(a, b))),
      );
    },
    discard(sheet, { corners }) {
      sheet.discard(corners ? sheet.block(corners).rows : [...sheet.drafts.keys()]);
    },
    normalise(sheet, { corners }) {
      const selected = corners ? draftsAmong(sheet, sheet.block(corners).rows) : [];
      const rows = new Map<number, Row>();
      for (const row of selected.length ? selected : sheet.drafts.keys()) {
        const cells = normalised(sheet.row(row));
        if (cells) rows.set(row, cells);
      }
      if (!sheet.drafts.size) history.say("Every row sums to 1 already.");
      else if (rows.size)
        sheet.put(rows, `Normalised ${rowsText(rows.size)} of ${sheet.shown.node}.`);
      else throw new Refusal("To be normalised, a row needs numbers from 0 up, and not all 0.");
    },
    complement(sheet, { corners }) {
      const [block, rows] = [sheet.block(corners), new Map<number, Row>()];
      for (const row of draftsAmong(sheet, block.rows)) {
        const cells = balanced(sheet.row(row), block.columns);
        if (!cells) {
          throw new Refusal(
            `The other cells in ${rowText(sheet.family, row)} must be probabilities ` +
              "that sum to 1 or less. Select the cell that is wrong.",
          );
        }
        rows.set(row, cells);
      }
      if (rows.size)
        sheet.put(rows, `Completed ${rowsText(rows.size)} of ${sheet.shown.node} to 1.`);
      else history.say("The selected cells complete their rows to 1 already.");
    },
    uniform(sheet, { corners }) {
      const { rows } = sheet.block(corners);
      sheet.fill(
        rows,
        1 / sheet.width,
        `Made ${rowsText(rows.length)} of ${sheet.shown.node} uniform.`,
      );
    },
  };
  return Object.fromEntries(
    Object.entries(intents).map(([name, act]) => [
      `table.${name}`,
      (args: Args) => {
        const sheet = sheetOf(args.node);
        requireFitting(name, args.node, sheet.facts().kind);
        return act(sheet, args);
      },
    ]),
  );
}
