/** What a viewer has done to a page, and the intents that do it. A refusal is a RangeError. */

import { Case, pinned } from "./case";
import { at, type PageData, type Tab } from "./data";
import { balanced, readProbability } from "./rows";
import { Runner } from "./runner";

type CellName = Record<string, string>;

const MOST_UNDO = 200;

export class PageState {
  readonly sizes: number[];
  readonly first: Case;
  now: Case;
  selection: string[];
  tab: Tab | undefined;
  step = 0;
  lit: number | undefined;
  readonly past: Case[] = [];
  private future: Case[] = [];
  private gesture: { id?: string; start?: Case } = {};
  private typing = { row: "", cells: [] as number[] };

  constructor(readonly page: PageData) {
    const { nodes } = page.graph;
    this.sizes = nodes.map((node) => node.states.length);
    const runner = new Runner(page.plan, this.sizes);
    const numbers = { nodes, runner, tables: page.tables, unfilled: page.unfilled };
    this.first = this.now = new Case(numbers, new Map(page.evidence), new Map(page.forced));
    this.selection = page.selection;
    this.tab = page.tabs[page.tab];
  }

  place(name: string): number {
    return this.now.nodes.findIndex((node) => node.name === name);
  }

  private change(next: Case, gesture?: string): void {
    if (!gesture || gesture !== this.gesture.id) {
      this.gesture = { id: gesture, start: this.now };
      if (this.past.push(this.now) > MOST_UNDO) this.past.shift();
    }
    [this.now, this.future] = [next, []];
  }

  private travel(from: Case[], to: Case[]): void {
    const next = from.pop();
    if (next) to.push(this.now);
    [this.now, this.gesture, this.typing] = [next ?? this.now, {}, { row: "", cells: [] }];
  }

  private locate(name: string, cell: CellName): [node: number, row: number, column: number] {
    const node = this.place(name);
    const position = (member: number) => {
      const { name, states } = at(this.now.nodes, member);
      return states.indexOf(cell[name] ?? "");
    };
    const { parents } = at(this.now.nodes, node);
    return [node, parents.reduce((r, p) => r * at(this.sizes, p) + position(p), 0), position(node)];
  }

  private only(node: number, state: string): number[] {
    return at(this.now.nodes, node).states.map((other) => Number(other === state));
  }

  /** A state, or for a binned node a number, which stands for the interval that holds it. */
  private chosen(node: number, value: string): number[] {
    const { states } = at(this.now.nodes, node);
    const bins = this.tab?.kind === "prediction" && this.tab.bins[node];
    if (!bins || states.includes(value)) return this.only(node, value);
    if (!Number.isFinite(Number.parseFloat(value) - Number(value))) {
      throw new RangeError(`“${value}” is not a number.`);
    }
    return this.only(node, at(states, bins.filter((cut) => cut < Number(value)).length));
  }

  readonly intents: Record<string, (args: never) => void> = {
    "canvas.press": (args: { node: string; state: string; rule_out?: boolean }) => {
      const node = this.place(args.node);
      const [only, old] = [this.only(node, args.state), this.now.findings.get(node)];
      const toggled = only.map((on, s) => (on ? Number(old?.[s] === 0) : (old?.[s] ?? 1)));
      const rest = toggled.some(Boolean) ? toggled : only.map((on) => 1 - on);
      const again = old && pinned(old) === pinned(only);
      const weights = args.rule_out ? rest : again ? [] : only;
      this.change(this.now.withFinding(node, weights.some(Boolean) ? weights : []));
      this.selection = [args.node];
    },
    "canvas.enter": (args: { node: string; text: string }) => {
      const node = this.place(args.node);
      const { states, bins } = at(this.now.nodes, node);
      const number = Number(args.text.replace(",", "."));
      if (!Number.isFinite(number)) {
        throw new RangeError(`“${args.text}” is not a plain number. Write it as 52 or 52.5.`);
      }
      const state = at(states, bins?.filter((cut) => cut < number).length ?? 0);
      this.change(this.now.withFinding(node, this.only(node, state)));
    },
    "canvas.weigh": (args: { node: string; weights: unknown[] }) => {
      const weights = args.weights.map((weight) => (weight === "" ? Number.NaN : Number(weight)));
      if (!weights.every((weight) => weight >= 0 && weight < Infinity) || !weights.some(Boolean)) {
        throw new RangeError("Give each state a number, 0 or more, and at least one above 0.");
      }
      this.change(this.now.withFinding(this.place(args.node), weights));
    },
    "page.choose": (args: { node: string; value: string }) => {
      const node = this.place(args.node);
      this.change(this.now.withFinding(node, args.value ? this.chosen(node, args.value) : []));
    },
    "workspace.intervene": (args: { node: string; state: string }) => {
      const node = this.place(args.node);
      const [only, old] = [this.only(node, args.state), this.now.forced.get(node)];
      this.change(
        this.now.withFinding(node, old && pinned(old) === pinned(only) ? [] : only, "set"),
      );
    },
    "workspace.clear": ({ node }: { node?: string }) =>
      this.change(node ? this.now.withFinding(this.place(node)) : this.now.under()),
    "workspace.select": ({ nodes }: { nodes: string[] }) => {
      this.selection = nodes;
    },
    "workspace.undo": () => this.travel(this.past, this.future),
    "workspace.redo": () => this.travel(this.future, this.past),
    "table.edit": (args: { node: string; cell: CellName; text: string }) => {
      const [node, row, column] = this.locate(args.node, args.cell);
      const values = this.now.row(node, row).with(column, readProbability(args.text));
      const typed = this.typing.row === `${node} ${row}` ? this.typing.cells : [];
      const earlier = typed.includes(column) ? typed.slice(0, typed.indexOf(column)) : typed;
      this.typing = { row: `${node} ${row}`, cells: [...earlier, column] };
      this.change(this.now.withRow(node, row, balanced(values, this.typing.cells)));
    },
    "table.drag": (args: { node: string; cell: CellName; value: number; gesture: string }) => {
      const [node, row, column] = this.locate(args.node, args.cell);
      const start = (args.gesture === this.gesture.id && this.gesture.start) || this.now;
      const values = start.row(node, row).with(column, Math.min(Math.max(args.value, 0), 1));
      this.change(this.now.withRow(node, row, balanced(values, [column])), args.gesture);
    },
    "page.reset": () => this.change(this.first),
    "page.show": ({ tab }: { tab: number }) => {
      [this.tab, this.lit] = [this.page.tabs[tab], undefined];
    },
    "page.light": ({ path }: { path?: number }) => {
      this.lit = path;
    },
    "page.step": ({ by }: { by: number }) => {
      const count = this.tab?.kind === "steps" ? this.tab.steps.length : 1;
      this.step = Math.min(Math.max(this.step + by, 0), count - 1);
    },
  };
}
