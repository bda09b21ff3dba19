/** How wide the columns are, given the labels and the room. */

import { clamp, type Table } from "./table";

export const ROW_HEIGHT = 30;
/** The strip on the left that holds each row's mark. */
export const GUTTER = 18;
/** The column of experience, where a table has one. */
export const CASES = 54;
const PADDING = 10;
const NARROWEST = 76;

export interface Layout {
  parents: number[];
  /** Whether the parents' names stand upright, to keep their columns narrow. */
  upright: boolean;
  /** The width of all that is left of the numbers, and how much of it stays in view. */
  labels: number;
  stuck: number;
  column: number;
}

const ruler = document.createElement("canvas").getContext("2d");
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

export function layOut(table: Table, room: number, font: string): Layout {
  if (ruler) ruler.font = `600 13px ${font}`;
  const widest = (texts: string[], most: number) => {
    const widths = texts.slice(0, 200).map((text) => ruler?.measureText(text).width ?? most);
    return clamp(Math.ceil(Math.max(...widths)) + PADDING, 30, most);
  };
  const count = table.states.length;
  const fixed = GUTTER + (table.experience ? CASES : 0);
  const spare = room - fixed - Math.min(count * NARROWEST, Math.max(2 * NARROWEST, room / 2));
  const named = table.parents.map(([name, states]) =>
    widest([name, ...states], table.gate ? 360 : 180),
  );
  const bare = table.parents.map(([, states]) => widest(states, 180));
  // Names may wrap between words before they are stood up.
  const wrapped = table.parents.map(([name, states]) =>
    widest([...name.split(" "), ...states], 180),
  );
  const upright = sum(wrapped) > spare && sum(wrapped) > sum(bare) && bare.length > 2;
  const [least, most] = upright ? [bare, bare] : [wrapped, named];
  const share = clamp((spare - sum(least)) / (sum(most) - sum(least) || 1), 0, 1);
  const squeeze = Math.min(spare / (sum(least) || 1), 1);
  const parents = least.map((width, at) => {
    const wanted = width + share * ((most[at] ?? 0) - width);
    return Math.floor(Math.max(wanted * squeeze, Math.min(width, upright ? 48 : 80)));
  });
  const labels = fixed + sum(parents);
  const even = Math.floor((room - labels) / count);
  const readable =
    even >= NARROWEST ? even : clamp(widest(table.states, 180) * 0.6, NARROWEST, 110);
  // Headings wrap between words, not within them.
  const word =
    widest(
      table.states.slice(0, 200).flatMap((state) => state.split(/[ _-]/)),
      110,
    ) + 2;
  const column = Math.floor(clamp(readable, word, 220));
  return { parents, upright, labels, column, stuck: labels + column <= room ? labels : 0 };
}
