/** Names and numbers in messages, as Python writes them. */

import { fixed, significant } from "../percent";

export const count = (n: number) => n.toLocaleString("en");
export const rowsText = (n: number) => `${count(n)} row${n === 1 ? "" : "s"}`;

/** `repr` of text. */
export function quoted(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
  return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

/** The format `g`: six significant digits. */
export function general(value: number): string {
  const [digits, power] = value.toExponential(5).split("e").map(Number) as [number, number];
  if (power >= -4 && power < 6) return String(Number(`${digits}e${power}`));
  return `${digits}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

/** `probability_text` of drawing/numbers.py. */
export function probabilityText(p: number, digits = 4): string {
  if (p === 0 || p === 1) return String(p);
  if (p < 1e-5) return significant(p, digits).toExponential();
  let places = Math.max(0, digits - 1 - Math.floor(Math.log10(p)));
  while (Number(fixed(p, places)) === 1) places++;
  return String(Number(fixed(p, places)));
}

/** `listing` of model/names.py. */
export function listing(items: string[], most = 8): string {
  const rest = `${count(items.length - most)} more`;
  const shown = items.length > most + 1 ? [...items.slice(0, most), rest] : items;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}
