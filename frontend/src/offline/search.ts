/** views/search.py for a page: finding nodes, and findings, by some typed words. */

import { type NodeData, titlesOf } from "../canvas/data";
import { nearlyHolds } from "../canvas/matches";
import { at } from "./data";
import { typedState } from "./numeric";
import { Refusal } from "./refusal";

/** What is typed in a tab's search field, how far its list is unrolled, and whether to focus it. */
export const searching = (text: string) => ({ text, pages: 1, focus: false });
export type Search = ReturnType<typeof searching>;

export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/\s|=|[,:](?!\S)/)
    .filter(Boolean);

function holds(words: string[], ...texts: string[]): boolean {
  const whole = texts.join("\n").toLowerCase();
  return words.every((word) => whole.includes(word));
}

export function matches(node: NodeData, words: string[]): boolean {
  return holds(words, node.name, node.label, ...node.states, ...titlesOf(node));
}

export function nearlyMatches(node: NodeData, words: string[]): boolean {
  const whole = [node.name, node.label, ...node.states, ...titlesOf(node)].join("\n").toLowerCase();
  return words.every((word) => nearlyHolds(whole, word));
}

export function speltOut(words: string[], texts: string[], atEnd = false): number {
  const typed = ({ length }: string[]) => (atEnd ? words.slice(-length) : words.slice(0, length));
  const found = texts.map(wordsOf).filter((whole) => whole.join(" ") === typed(whole).join(" "));
  return Math.max(0, ...found.map(({ length }) => length));
}

/** Each state that the words may mean, followed by how well it fits. */
function fittingStates(node: NodeData, words: string[]): number[][] {
  const [first, last] = [words.slice(0, -1), at(words, words.length - 1)];
  const { name, label, states } = node;
  if (node.numeric && holds(first, name, label)) {
    try {
      return [[states.indexOf(states.includes(last) ? last : typedState(node, last)), 1, 1]];
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (!/\p{L}/u.test(last)) return [];
    }
  }
  return titlesOf(node).flatMap((title, state) => {
    const texts = [at(states, state), title];
    if (!holds([last], ...texts) || !holds(first, name, label, ...texts)) return [];
    const begins = texts.some((text) => text.toLowerCase().startsWith(last));
    return [[state, speltOut(words, texts, true), Number(begins)]];
  });
}

export function typedFinding(nodes: NodeData[], words: string[]): [number, number] | null {
  if (words.length < 2) {
    const whole = nodes.flatMap((node, place) =>
      titlesOf(node).flatMap((title, state): [number, number][] =>
        speltOut(words, [at(node.states, state), title]) ? [[place, state]] : [],
      ),
    );
    const sure = whole.length === 1 && !nodes.some(({ name, label }) => holds(words, name, label));
    return sure ? at(whole, 0) : null;
  }
  const fits = nodes.flatMap((node, place) =>
    fittingStates(node, words).map(([state, ...fit]) => ({
      finding: [place, state] as [number, number],
      fit: [speltOut(words, [node.name, node.label]), ...fit],
    })),
  );
  const worse = (a: { fit: number[] }, b: { fit: number[] }) =>
    b.fit.map((part, place) => part - at(a.fit, place)).find(Boolean) ?? 0;
  const [best, second] = fits.sort(worse);
  return best && (!second || worse(best, second)) ? best.finding : null;
}

export function enteredFinding(nodes: NodeData[], text: string): [node: string, state: string] {
  const found = typedFinding(nodes, wordsOf(text));
  if (found) return [at(nodes, found[0]).name, at(at(nodes, found[0]).states, found[1])];
  throw new Refusal("That is not one finding. Type more of a name, and then a state.");
}
