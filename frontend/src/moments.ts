/** Means, standard deviations and utilities as text, as in drawing/numbers.py. */

import { significant } from "./percent";

/** The number's mean and spread within each state. */
export type Within = [mean: number, sd: number][];

const magnitude = (x: number) => (x ? Math.floor(Math.log10(Math.abs(x)) + 1e-9) : -Infinity);

function rounded(x: number, digits: number): string {
  const short = significant(x, digits);
  const plain = !short || (Math.abs(short) >= 1e-4 && Math.abs(short) < 1e7);
  return plain ? String(short) : short.toExponential().replace("+", "");
}

/** A utility, as `utility_text` writes it. Null is forbidden. */
export function utilityText(value: number | null): string {
  if (value === null || !Number.isFinite(value)) return "forbidden";
  const whole = magnitude(value) + 1;
  return rounded(value, whole > 4 && whole <= 7 ? whole : 4);
}

export function momentsText(within: Within, belief: number[]): string {
  if (!belief.length) return "–";
  const terms = within.map(([mean, sd], at) => ({ mean, sd, p: belief[at] ?? 0 }));
  const mean = terms.reduce((sum, term) => sum + term.p * term.mean, 0);
  const sd = terms.reduce(
    (sum, term) => Math.hypot(sum, Math.sqrt(term.p) * Math.hypot(term.mean - mean, term.sd)),
    0,
  );
  const digits = mean ? Math.min(magnitude(mean) - magnitude(sd) + 3, 6) : 0;
  return `${digits > 0 ? rounded(mean, digits) : 0} ± ${rounded(sd, 3)}`;
}
