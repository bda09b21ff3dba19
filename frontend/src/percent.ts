/** A probability as a percentage, exactly as `percent` in drawing/numbers.py writes it. */
export function percent(p: number): string {
  if (p >= 0.01 && p <= 0.99) return `${fixed(100 * p, 1)}%`;
  if (Number.isNaN(p)) return "–";
  if (p <= 0 || p >= 1) return p <= 0 ? "0%" : "100%";
  if (p < 1e-6) return `${(100 * p).toExponential(1).replace(".0e", "e")}%`;
  if (1 - p < 0.95e-6) return ">99.9999%";
  const places = 1 - Math.floor(Math.log10(100 * Math.min(p, 1 - p)));
  return `${fixed(100 * p, places).replace(/(\.\d+?)0+$/, "$1")}%`;
}

/** `toFixed`, but an exact tie goes to the even digit, as in Python. */
export function fixed(value: number, places: number): string {
  const halves = value * 2 ** (places + 1);
  return (halves % 4 === 1 ? value - 1e-12 : value).toFixed(places);
}
