/** Widgets that stood side by side in a box do so on its page; see publish/contents.py. */

import { at, familyOf, type PageData } from "./data";
import type { PageState } from "./state";

const NARROWEST = 280;
const COLUMN = 90;

/** The page itself, or else its canvas and each of its panes as a page of their own. */
export function panesOf(page: PageData): PageData[] {
  const numbers = [...new Set(page.panes)].sort((a, b) => a - b);
  if (numbers.length < 2) return [page];
  const panes = numbers.map((number) => {
    const tabs = page.tabs.filter((_, place) => page.panes[place] === number);
    const tab = Math.max(tabs.indexOf(at(page.tabs, page.tab)), 0);
    return { ...page, canvas: false, tabs, tab };
  });
  return page.canvas ? [{ ...page, tabs: [] }, ...panes] : panes;
}

/** The least width at which a pane shares a row: that of its table, if it opens on one. */
export function widthOf({ now, tabled }: PageState): number {
  if (tabled < 0) return NARROWEST;
  const { parents, states } = familyOf(now.nodes, tabled);
  return Math.max(COLUMN * (parents.length + states.length), NARROWEST);
}
