/** A probability as a percentage, exactly as `percent` in drawing/numbers.py writes it. */
export function percent(p: number): string {
  if (p >= 0.01 && p <= 0.99) return `${fixed(100 * p, 1)}%`;
  if (Number.isNaN(p)) return "–";
  if (p <= 0 || p >= 1) return p <= 0 ? "0%" : "100%";
  if (p < 1e-6) return `${significant(100 * p, 2).toExponential()}%`;
  if (1 - p < 0.95e-6) return ">99.9999%";
  const places = 1 - Math.floor(Math.log10(100 * Math.min(p, 1 - p)));
  return `${fixed(100 * p, places).replace(/(\.\d+?)0+$/, "$1")}%`;
}

/** A tie goes to the even digit, whatever noise it has picked up; see drawing/numbers.py. */
export function fixed(value: number, places: number): string {
  const scaled = Math.abs(value) * 10 ** places;
  if (!(Math.abs((scaled % 1) - 0.5) < 1e-6)) return value.toFixed(places);
  return ((Math.sign(value) * 2 * Math.round(scaled / 2)) / 10 ** places).toFixed(places);
}

/** Rounded to so many significant digits, as `fixed` rounds. */
export function significant(value: number, digits: number): number {
  if (!Number.isFinite(value)) return value;
  const [mantissa, exponent] = value.toExponential(15).split("e");
  return Number(`${fixed(Number(mantissa), digits - 1)}e${exponent}`);
}
