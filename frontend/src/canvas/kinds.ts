/** Adding nodes of each kind, and changing a node's kind. */

import type { Card } from "./card";
import type { Kind, NodeData } from "./data";
import type { Editor } from "./editor";
import type { Popup } from "./popup";

/** For each kind: what it is called, and the name that a new one starts with. */
export const KINDS: Record<Kind, [noun: string, name: string]> = {
  chance: ["Chance node", "Node"],
  decision: ["Decision", "Decision"],
  utility: ["Utility", "Utility"],
  sum: ["Weighted sum", "Total"],
};

/** Whether it is a utility or a sum of them, and so has no states to show. */
export const pays = ({ kind }: Pick<NodeData, "kind">) => kind === "utility" || kind === "sum";

export function chooseKind(editor: Editor, popup: Popup, card: Card): void {
  const others = Object.entries(KINDS).filter(([kind]) => kind !== (card.node.kind ?? "chance"));
  const items = others.map(([kind, [label]]) => ({
    label,
    run: () => editor.act("canvas.set_kind", { node: card, kind }),
  }));
  const { left, top } = card.element.getBoundingClientRect();
  popup.menu("Kinds", [["", items]], left + 24, top + 24);
}
