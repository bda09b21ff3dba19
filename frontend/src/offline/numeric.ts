/** model/numeric.py and views/typed.py for a page: the state that a typed number picks. */

import type { NodeData } from "../canvas/data";
import { Refusal } from "./refusal";
import { readCell } from "./rows";
import { listing, quoted } from "./wording";

const ROUNDING = 5.001e-6;

/** `number_text` of model/numeric.py. */
function numberText(number: number): string {
  const size = Math.abs(number);
  const plain = !size || (size >= 1e-4 && size < 1e16);
  return plain ? String(number) : number.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
}

/** What to say of a number whose comma may part thousands or decimals; else nothing. */
export function twoWays(text: string): string {
  if (!/^[-+−]?[1-9]\d{0,2},\d{3}$/.test(text)) return "";
  const ways = `${text.replace(",", "")} or ${text.replace(",", ".")}`;
  return `${text} can be read in two ways. Write it as ${ways}.`;
}

function typedNumber(typed: string): number {
  const text = typed.replace(/^=/, "").trim();
  const number = readCell(text);
  if (typeof number === "string" || text.includes("%")) {
    const advice = "Write it as 52 or 52.5.";
    throw new Refusal(`${quoted(text.slice(0, 40))} is not a plain number. ${advice}`);
  }
  if (twoWays(text)) throw new Refusal(twoWays(text));
  return number;
}

export function typedState({ name, states, numeric }: NodeData, typed: string): string {
  const number = typedNumber(typed);
  const [text, node] = [numberText(number), quoted(name)];
  const { ranges, covered, values = [] } = numeric ?? {};
  if (ranges) {
    const holds = ([least, most]: (number | null)[]) =>
      (least ?? -Infinity) <= number && number <= (most ?? Infinity);
    const state = states[ranges.findIndex(holds)];
    if (state !== undefined) return state;
    throw new Refusal(`${text} is outside the intervals of ${node}, which cover ${covered}.`);
  }
  const having = (test: (value: number) => boolean) =>
    states.filter((_, s) => test(values[s] ?? Number.NaN));
  const exact = having((value) => value === number);
  const near = having(
    (value) =>
      Math.abs(number - value) <= ROUNDING * Math.abs(value) &&
      !(Number.isInteger(number) && Number.isInteger(value)),
  );
  const [state, rival] = exact.length ? exact : near;
  if (state !== undefined && rival === undefined) return state;
  throw new Refusal(
    exact.length
      ? `${text} is the value of ${listing(exact.map(quoted))} in ${node}. Name the state.`
      : `No state of ${node} has the value ${text}. The values are ${listing(values.map(numberText))}.`,
  );
}
