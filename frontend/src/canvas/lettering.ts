/** Whole titles in the largest type that fits, measured in this browser's font. */

import { html } from "../dom";
import type { Card } from "./card";
import type { Box } from "./data";
import { pays } from "./kinds";

/** As in canvas-cards.css. */
const LEADING = 1.1;
const STRIP = 18;
/** The two points of a utility's hexagon. */
const POINTS = 32;
/** The question mark of an unfilled table. */
const UNFILLED = 18;
/** Few sizes, as each costs the browser a font of its own. */
const SIZES = [72, 60, 50, 42, 36, 31, 26, 22, 20, 18, 16, 15, 14, 13, 12, 11, 10, 9, 7.5, 6, 4];
/** The most that a chip grows on each side, and the room that it leaves to its neighbours. */
const REACH = { across: 130, down: 50 };
const GAP = { across: 14, down: 26 };

const ruler = html("canvas").getContext("2d");
const FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';
if (ruler) ruler.font = `600 40px ${FAMILY}`;
const measured = new Map<string, number>();

export function ems(text: string): number {
  // With a little to spare, as small type is spaced by whole pixels.
  const width = measured.get(text) ?? (ruler?.measureText(text).width ?? 26 * text.length) / 38.5;
  measured.set(text, width);
  return width;
}

/** The width and height, in ems, of words in lines of at most `room` ems. */
function block(words: string[], room: number): [number, number] {
  let [lines, used, widest] = [1, 0, 0];
  for (const word of words) {
    const ink = ems(word.trimEnd());
    if (used && used + ink > room) [lines, used] = [lines + 1, 0];
    widest = Math.max(widest, used + ink);
    used += ems(word);
  }
  return [widest, lines * LEADING];
}

function largest(words: string[], width: number, height: number, most: number): number {
  const fits = (size: number) => {
    const [across, down] = block(words, width / size);
    return across * size <= width && down * size <= height;
  };
  return SIZES.find((size) => size <= most && fits(size)) ?? 3;
}

/** How far each box may grow on each side: half of the way to its neighbours. */
function roomAround(boxes: Box[]): Box[] {
  const { across, down } = REACH;
  const all = boxes.map((box) => ({
    box,
    room: { left: across, right: across, top: down, bottom: down },
  }));
  const sorted = all.toSorted((a, b) => a.box.left - b.box.left);
  sorted.forEach((a, place) => {
    for (let next = place + 1, b = sorted[next]; b; b = sorted[++next]) {
      const x = (b.box.left - a.box.right - GAP.across) / 2;
      if (x >= across) break;
      const [upper, lower] = a.box.top < b.box.top ? [a, b] : [b, a];
      const y = (lower.box.top - upper.box.bottom - GAP.down) / 2;
      if (y >= down) continue;
      // Words need width more than height, so cards that are clear of each other give up height.
      if (y >= 10 || y > x) {
        upper.room.bottom = Math.max(Math.min(upper.room.bottom, y), 0);
        lower.room.top = Math.max(Math.min(lower.room.top, y), 0);
      } else {
        a.room.right = Math.max(Math.min(a.room.right, x), 0);
        b.room.left = Math.max(Math.min(b.room.left, x), 0);
      }
    }
  });
  return all.map(({ room }) => room);
}

/** A chip's box, what its title cannot use of that, and the type that fits it as it is and grown. */
function chip({ words, box, node }: Card, room: Box, wanted: number) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const side = (pays(node) ? POINTS : node.role ? 18 : 8) + (node.unfilled ? UNFILLED : 0);
  const foot = STRIP + 4;
  const own = largest(words, width - side, height - foot, 1.3 * wanted);
  const [widest, tallest] = [width + room.left + room.right, height + room.top + room.bottom];
  const best = Math.max(largest(words, widest - side, tallest - foot, wanted), own);
  return { width, height, side, foot, widest, tallest, own, best, room };
}

/** A chip whose title would be smaller than `usual` grows into the free room around it. */
function letterChip(card: Card, measures: ReturnType<typeof chip>, usual: number): void {
  const { width, height, side, foot, widest, tallest, own, best, room } = measures;
  const [{ words }, size] = [card, Math.min(best, usual)];
  if (size <= own) {
    card.letter(size);
    return;
  }
  let line = width - side;
  while (line < widest - side && block(words, line / size)[1] * size > tallest - foot) line += 16;
  const [across, down] = block(words, Math.min(line, widest - side) / size);
  const [x, y] = [across * size + side - width, down * size + foot - height];
  const [wider, taller] = [Math.max(x, 0), Math.max(y, 0)];
  const left = Math.min(Math.max(wider / 2, wider - room.right), room.left);
  const top = Math.min(Math.max(taller / 2, taller - room.bottom), room.top);
  card.letter(size, { left, top, right: wider - left, bottom: taller - top });
}

/** Letter cards for a zoom at which a pixel of the screen is `pixel` long. Chips avoid `others`. */
export function letter(cards: Card[], others: Box[], pixel: number, far: boolean): void {
  if (far) {
    const rooms = roomAround([...cards.map((card) => card.box), ...others]);
    const wanted = Math.min(10 * pixel, 60);
    const chips = cards.map((card, at) => [card, chip(card, rooms[at] as Box, wanted)] as const);
    // One size for most of them, so that none looks more important for having a short title.
    const sizes = chips.map(([, { best }]) => best).sort((a, b) => a - b);
    const usual = sizes[Math.floor(sizes.length / 3)] ?? wanted;
    for (const [card, measures] of chips) letterChip(card, measures, usual);
    return;
  }
  const most = Math.min(Math.max(12 * pixel, 13), 22);
  for (const card of cards) {
    const { node, box, words, header } = card;
    const marks =
      (pays(node) ? POINTS - 10 : 0) +
      (node.role ? 6 : 0) +
      (node.unfilled ? UNFILLED : 0) +
      (node.note ? 4 : 0);
    card.letter(
      largest(words, box.right - box.left - (pixel > 1 ? 10 : 16) - marks, header - 2, most),
    );
  }
}
