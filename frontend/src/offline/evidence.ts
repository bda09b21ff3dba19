/** views/status.py and canvas/view.py for a page: the gestures that give findings. */

import { describe, same } from "./case";
import { at } from "./data";
import type { History } from "./history";
import { typedState } from "./numeric";
import { Refusal } from "./refusal";
import { quoted } from "./wording";

interface Args {
  node: string;
  state: string;
  rule_out?: boolean;
  text: string;
  value: string;
  weights: (number | string)[];
}

type Press = Pick<Args, "node" | "state" | "rule_out">;

export function evidenceIntents(history: History, select: (node: string) => void) {
  const named = (name: string) => at(history.now.nodes, history.now.place(name));
  const only = (node: string, state: string) => named(node).states.map((s) => Number(s === state));
  const find = (node: string, weights: number[] | null) =>
    history.change(history.now.withFinding(history.now.place(node), weights));
  /** Equal weights say nothing, so they clear the finding. */
  const weigh = (node: string, weights: number[]) =>
    find(node, new Set(weights).size > 1 ? weights : null);

  const enter = (node: string, text: string) =>
    find(node, only(node, typedState(named(node), text)));

  const press = ({ node, state, rule_out }: Press) => {
    const [pressed, old] = [only(node, state), history.now.finding(history.now.place(node))];
    const toggled = pressed.map((on, s) => (on ? Number(old?.[s] === 0) : (old?.[s] ?? 1)));
    if (rule_out) weigh(node, toggled.some(Boolean) ? toggled : pressed.map((on) => 1 - on));
    else find(node, same(old, pressed) ? null : pressed);
  };

  return {
    "workspace.observe": press,
    "workspace.rule_out": (args: Args) => press({ ...args, rule_out: true }),
    "canvas.press": (args: Press) => {
      press(args);
      select(args.node);
    },
    "canvas.enter": ({ node, text }: Args) => enter(node, text),
    "canvas.weigh": ({ node, weights }: Args) => {
      const numbers = weights.map((weight, s) => {
        const number = String(weight).trim() ? Number(weight) : Number.NaN;
        if (number >= 0 && number < Infinity) return number;
        throw new Refusal(
          `The likelihood of ${node} = ${named(node).states[s]} must be a finite number, ` +
            `0 or more, not ${typeof weight === "string" ? quoted(weight) : weight}.`,
        );
      });
      if (!numbers.some(Boolean)) {
        const advice = "Allow at least one.";
        throw new Refusal(`The finding on ${quoted(node)} rules out every state. ${advice}`);
      }
      weigh(node, numbers);
    },
    "page.choose": ({ node, value }: Pick<Args, "node" | "value">) => {
      if (value && !named(node).states.includes(value)) enter(node, value);
      else find(node, value ? only(node, value) : null);
    },
    "workspace.intervene": ({ node, state }: Args) => {
      const [place, set] = [history.now.place(node), only(node, state)];
      const { text } = describe(named(node), set);
      const notice =
        named(node).kind === "decision"
          ? `Chose ${text}.`
          : `Set ${text} from outside, cutting any arcs into it.`;
      if (same(history.now.forced.get(place), set)) find(node, null);
      else history.change(history.now.withFinding(place, set, "set"), notice);
    },
    "workspace.clear": ({ node }: Partial<Args>) =>
      node ? find(node, null) : history.change(history.now.under()),
  };
}
