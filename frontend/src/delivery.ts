/** Whether the page holds what Python sent; see views/delivery.py. */

interface Traits {
  get(key: string): unknown;
}

export interface Checked extends Traits {
  widget_manager?: { has_model?(id: string): boolean; get_model(id: string): Promise<Traits> };
}

/** The first is the widget's own model; the others are those of a Cytoscape canvas. */
export type Checksums = [id: string, traits: string[], checksum: number][];

const CRC = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function leaves(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  if (typeof value === "string") return [value];
  if (typeof value !== "object") return [String(Math.floor(Number(value) * 8) & 0xffff)];
  return "model_id" in value ? [String(value.model_id)] : Object.values(value).flatMap(leaves);
}

function checksum(value: unknown): number {
  const text = leaves(value).join();
  const fed = (crc: number, byte: number) => (crc >>> 8) ^ (CRC[(crc ^ byte) & 255] ?? 0);
  let crc = -1;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    crc = fed(fed(crc, unit), unit >>> 8);
  }
  return ~crc >>> 0;
}

/** The ids of the models that are missing or differ. */
export async function wrongModels(own: Checked, checksums: Checksums): Promise<string[]> {
  const manager = own.widget_manager;
  const wrong = [];
  for (const [at, [id, traits, expected]] of checksums.entries()) {
    const known = at > 0 && manager?.has_model?.(id) !== false;
    const model = known ? await manager?.get_model(id).catch(() => null) : at === 0 && own;
    if (!model || checksum(traits.map((name) => model.get(name))) !== expected) wrong.push(id);
  }
  return wrong;
}
