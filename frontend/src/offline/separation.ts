/** Reads off Python's path conditions under the present findings. */

import { type Marks, titleOf } from "../canvas/data";
import { html } from "../dom";
import { type Case, pinned } from "./case";
import { at, type Junction, type Separation } from "./data";

const MOST_SHOWN = 12;

export class Reading {
  /** By node, whether its finding fixes its state. */
  private readonly found: Map<number, boolean>;
  /** By node, the nearest finding at or below it. */
  private readonly nearest = new Map<number, number>();
  private readonly junctions: { open: boolean; sentence: string }[];

  constructor(
    private readonly asked: Separation,
    private readonly now: Case,
  ) {
    const unasked = [...now.forced].filter(([node]) => ![...asked.x, ...asked.y].includes(node));
    const findings = [...(asked.findings ?? now.findings), ...unasked];
    this.found = new Map([
      ...findings.map(([node, weights]) => [node, pinned(weights) >= 0] as const),
      ...asked.given.map((node) => [node, true] as const),
    ]);
    const observedFirst = [...this.found].sort(([, a], [, b]) => Number(b) - Number(a));
    for (const [node] of observedFirst) this.nearest.set(node, node);
    for (const [node, finding] of this.nearest) {
      for (const parent of at(now.cut.nodes, node).parents) {
        if (!this.nearest.has(parent)) this.nearest.set(parent, finding);
      }
    }
    this.junctions = asked.junctions.map((junction) => this.read(junction));
  }

  private name = (node: number) => at(this.now.nodes, node).name;
  private title = (node: number) => titleOf(at(this.now.nodes, node));

  private read({ node, kind, sentences }: Junction) {
    const decider =
      kind === "collider" || this.found.has(node) ? this.nearest.get(node) : undefined;
    if (decider === undefined)
      return { open: kind !== "collider", sentence: sentences.none.join() };
    const how = this.found.get(decider) ? "hard" : "soft";
    const parts = sentences[decider === node ? how : (`${how}Below` as const)];
    return {
      open: kind === "collider" || how === "soft",
      sentence: parts.join(this.title(decider)),
    };
  }

  private get separated(): boolean {
    const { moves, starts, goals } = this.asked;
    // A place is twice its node, plus 1 if entered from a parent. No arc enters a node that is set.
    const cut = (from: number, to: number) => this.now.forced.has((to % 2 ? to : from) >> 1);
    const open = moves.filter(
      ([from, to, junction]) => !cut(from, to) && (this.junctions[junction]?.open ?? true),
    );
    const onward = Map.groupBy(open, ([from]) => from);
    const reached = new Set(starts);
    for (const place of reached) for (const [, to] of onward.get(place) ?? []) reached.add(to);
    return !goals.some((goal) => reached.has(goal));
  }

  private isOpen(path: number): boolean {
    return at(this.asked.paths, path).junctions.every((each) => at(this.junctions, each).open);
  }

  /** A node that is asked about although its state is known. */
  private get known(): number | undefined {
    return [...this.asked.x, ...this.asked.y].find((node) => this.found.get(node));
  }

  /** The paths that no intervention cuts, open ones first and then by length. */
  private get order(): number[] {
    const { paths } = this.asked;
    const forced = new Set([...this.now.forced.keys()].map(this.name));
    return [...paths.keys()]
      .filter((path) => !at(paths, path).arcs.some(([, child]) => forced.has(child)))
      .sort((a, b) => Number(this.isOpen(b)) - Number(this.isOpen(a)));
  }

  draw(): HTMLElement[] {
    const { complete, verdicts } = this.asked;
    const { known, separated, order } = this;
    if (known !== undefined) {
      const text = `${this.title(known)} is observed, so nothing can tell more about it.`;
      return [html("div", { class: "bnw-problem", role: "alert" }, text)];
    }
    const more = !complete || order.length > MOST_SHOWN;
    return [
      html(
        "div",
        { class: `bnw-verdict ${separated ? "bnw-yes" : "bnw-no"}`, role: "status" },
        html("strong", {}, this.heading(separated)),
        html("p", {}, at(verdicts, Number(separated))),
      ),
      ...order.slice(0, MOST_SHOWN).map((path) => this.drawPath(path)),
      html(
        "p",
        { class: "bnw-muted" },
        more && "There are more paths; the verdict covers them all.",
      ),
    ];
  }

  /** As `heading` in panels/independence/sides.py writes it. */
  private heading(separated: boolean): string {
    const { asked, found, now, title } = this;
    const seen = [...found].filter(([node]) => !now.forced.has(node));
    const given = [
      ...seen.filter(([, hard]) => hard).map(([node]) => title(node)),
      ...seen.filter(([, hard]) => !hard).map(([node]) => `finding on ${title(node)}`),
      ...now.conditions.filter(({ forced }) => forced).map(({ text }) => text),
    ].join(", ");
    const [x, y] = [asked.x, asked.y].map((side) => side.map(title).join(", "));
    const sides = separated ? [`${x} ⊥ ${y}`, " | "] : [`${x} may depend on ${y}`, ", given "];
    return (given ? [...sides, given] : sides.slice(0, 1)).join("");
  }

  private drawPath(path: number): HTMLElement {
    const { text, junctions } = at(this.asked.paths, path);
    const state = this.isOpen(path) ? "open" : "blocked";
    const hover = { "data-hover": "page.light", "data-hover-args": JSON.stringify({ path }) };
    const sentences = junctions.map((each) => html("li", {}, at(this.junctions, each).sentence));
    return html(
      "div",
      { class: "bnw-box bnw-path", tabindex: 0, role: "group", "data-key": path, ...hover },
      html("div", {}, html("span", { class: `bnw-badge bnw-${state}` }, state), ` ${text}`),
      html("ul", { class: "bnw-small" }, ...sentences),
    );
  }

  marks(lit: number | undefined): Partial<Marks> {
    const { x, y, given, paths, junctions } = this.asked;
    const tagged = (nodes: number[], tone: string, tag: string): Marks["nodes"] =>
      nodes.map((node) => [this.name(node), tone, tag]);
    const nodes = [
      ...tagged(x, "first", "X"),
      ...tagged(y, "second", "Y"),
      ...tagged(given, "given", "Given"),
    ];
    if (lit === undefined) {
      // Open paths come last, so an arc that lies on both kinds is open.
      const shown = this.known === undefined ? this.order.slice(0, MOST_SHOWN).reverse() : [];
      return { nodes, arcs: shown.flatMap((path) => this.toned(path)) };
    }
    for (const each of at(paths, lit).junctions) {
      const { node, kind } = at(junctions, each);
      const tone = at(this.junctions, each).open ? "open" : "blocked";
      nodes.push(...tagged([node], tone, `${kind}, ${tone}`));
      const decider = kind === "collider" ? this.nearest.get(node) : undefined;
      if (decider !== undefined && !at(paths, lit).arcs.flat().includes(this.name(decider))) {
        nodes.push(...tagged([decider], "given", `opens ${this.title(node)}`));
      }
    }
    return { nodes, arcs: this.toned(lit), dim: true };
  }

  private toned(path: number): Marks["arcs"] {
    const tone = this.isOpen(path) ? "open" : "blocked";
    return at(this.asked.paths, path).arcs.map((arc) => [...arc, tone]);
  }
}
