/** The commands that place arcs and nodes in time. */

import { isFocused } from "../dom";
import type { Arc } from "./arc";
import type { Command } from "./commands";
import type { Editor } from "./editor";

export function timeCommands(editor: Editor): Command[] {
  const { scene, host } = editor;
  const setLag = async (arc: Arc, steps: number) => {
    const { error } = await editor.act("canvas.set_lag", { ...arc.ends, steps });
    const moved = scene.arcs.find(
      ({ parent, child, lag }) => parent === arc.parent && child === arc.child && lag === steps,
    );
    if (!error && moved && isFocused(scene.stage)) editor.selectArc(moved);
  };
  const shift = (by: number, applies: (arc: Arc) => boolean) => () => {
    const { arc } = editor;
    return !!arc && !scene.hasChoices && applies(arc) && (() => setLag(arc, arc.lag + by));
  };
  const mark = (wanted: boolean) => () => {
    const nodes = editor.selected;
    const applies = !!scene.beliefs?.time && nodes.length > 0;
    const run = () => editor.act("canvas.set_static", { nodes, static: wanted });
    return applies && nodes.every(({ node }) => node.static) !== wanted && run;
  };
  const unroll = () =>
    !!scene.beliefs?.time && (() => editor.act("canvas.unroll", { on: !host.unrolled }));
  // biome-ignore format: one command to a line
  const all: [string, string, Command["action"]][] = [
    ["From the step before", "Y", shift(1, ({ lag }) => !lag)],
    ["Longer lag", "Y", shift(1, ({ lag }) => lag > 0)],
    ["From the same step", "Shift+Y", shift(-1, (arc) => arc.lag === 1 && arc.parent !== arc.child)],
    ["Shorter lag", "Shift+Y", shift(-1, ({ lag }) => lag > 1)],
    ["Make static", "H", mark(true)],
    ["Repeat in every step", "H", mark(false)],
  ];
  const label = host.unrolled ? "Roll up to edit" : "Show unrolled";
  return [
    ...all.map(([label, key, action]) => ({
      label,
      keys: [key],
      action,
      listed: "selection" as const,
    })),
    { label, keys: ["V"], action: unroll, listed: "network", offline: !!host.unrolled },
  ];
}
