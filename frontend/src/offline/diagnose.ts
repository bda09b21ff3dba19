/** The Diagnose page; see panels/diagnose. */

import { type Finding, titleOf, titlesOf } from "../canvas/data";
import { act, html } from "../dom";
import { percent } from "../percent";
import { type Case, pinned } from "./case";
import { at, type Roles } from "./data";
import {
  type Fault,
  greatestEffect,
  type RankedTest,
  rankedFaults,
  rankedTests,
} from "./diagnosis";
import { bar, problem, remark, searchField, stateButton } from "./panels";
import { matches, nearlyMatches, type Search, speltOut, typedFinding, wordsOf } from "./search";
import { count, general, probabilityText } from "./wording";

const PAGE = 12;
const MOST_FAULTS = 100;
const MOST_EFFECTS = 100;

interface Diagnosis {
  now: Case;
  faults: Fault[];
  tests: RankedTest[];
  effects: Map<number, [Fault, number] | null>;
}

/** Typing a search draws the page again, and must not run the network again. */
let latest: Diagnosis | undefined;

function diagnosis(now: Case, roles: Roles, beliefs: number[][]): Diagnosis {
  if (latest?.now === now) return latest;
  const faults = rankedFaults(now, roles, beliefs);
  const found = [...now.findings.keys()].slice(-MOST_EFFECTS);
  const effects = new Map(found.map((node) => [node, greatestEffect(now, node, faults)]));
  latest = { now, faults, tests: rankedTests(now, roles, beliefs), effects };
  return latest;
}

function stateTitle(now: Case, node: number, state: number): string {
  const data = at(now.nodes, node);
  return `${titleOf(data)}: ${titlesOf(data)[state]}`;
}

const aside = (text: string, tag: "span" | "p" = "span") =>
  html(tag, { class: "bnw-muted bnw-small" }, text);

function section(label: string, head: Node[], key: string, rows: (Node | false)[]): HTMLElement {
  const name = label.toLowerCase();
  return html(
    "section",
    { class: `bnw-${name}`, "aria-label": label, "data-key": name },
    html("div", { class: "bnw-heading" }, ...head),
    html("div", { class: "bnw-ranking", "data-key": key }, ...rows),
  );
}

function faultList({ now, faults }: Diagnosis): HTMLElement {
  const row = ({ node, state, probability }: Fault) => {
    const prior = now.assumes ? now.priors?.[node]?.[state] : undefined;
    const select = act("workspace.select", { nodes: [at(now.nodes, node).name] });
    const content = bar(stateTitle(now, node, state), probability, prior);
    return html("button", { class: "bnw-bar", ...select }, ...content);
  };
  const part = faults.length > MOST_FAULTS ? `${MOST_FAULTS} of ` : "";
  const head = [html("h4", {}, "Likeliest faults"), aside(`${part}${count(faults.length)} in all`)];
  return section("Faults", head, `${now.findings.size}`, faults.slice(0, MOST_FAULTS).map(row));
}

function testList({ now, tests }: Diagnosis, roles: Roles, search: Search): HTMLElement {
  const [words, ranked] = [wordsOf(search.text), new Map(tests.map((test) => [test.node, test]))];
  const [meant, meantState] = typedFinding(now.nodes, words) ?? [];
  let nodes = [...ranked.keys()];
  if (words.length) {
    const named = now.nodes.map(({ name, label }) => speltOut(words, [name, label]));
    const all = [...new Set([...nodes, ...now.nodes.keys()])];
    nodes = all.filter((node) => node === meant || matches(at(now.nodes, node), words));
    if (!nodes.length) nodes = all.filter((node) => nearlyMatches(at(now.nodes, node), words));
    nodes.sort((a, b) => Number(b === meant) - Number(a === meant) || at(named, b) - at(named, a));
  }
  const most = Math.max(0, ...tests.map(({ worth, cost }) => cost && worth)) || 1;
  const priced = roles.tests.some(([, cost]) => cost !== 1);
  const gauge = ({ bits, cost, worth }: RankedTest) =>
    html(
      "span",
      { class: "bnw-worth", style: `--bnw-share:${100 * Math.min(worth / most, 1)}%` },
      `${probabilityText(bits, 3)} bits`,
      priced && (cost ? `, cost ${general(cost)}` : ", free"),
    );
  const row = (node: number) => {
    const [data, test] = [at(now.nodes, node), ranked.get(node)];
    const button = (title: string, state: number) => {
      const look = { class: node === meant && state === meantState ? "bnw-meant" : null };
      return stateButton(now, "diagnose.observe", node, state, look, title);
    };
    return html(
      "div",
      { class: "bnw-test", role: "group", "aria-label": data.name, "data-key": data.name },
      html(
        "div",
        { class: "bnw-row" },
        html("span", { title: data.note || data.name }, titleOf(data)),
        html("div", { class: "bnw-row" }, ...titlesOf(data).map(button)),
      ),
      !!test && gauge(test),
    );
  };
  const field = searchField("Find a test", "Type a name, then a state", search.text, {
    "data-enter": "diagnose.enter",
    "data-focus": search.focus ? "" : null,
  });
  const shown = nodes.slice(0, PAGE * search.pages);
  const more = { class: "bnw-link", "data-repeats": "", ...act("diagnose.more") };
  const none = search.text ? "No node matches." : "No test is left to do.";
  const head = [html("h4", { title: roles.measure }, "Best next tests"), field];
  return section("Tests", head, `${now.findings.size} ${search.text}`, [
    ...shown.map(row),
    !nodes.length && html("p", { class: "bnw-muted" }, none),
    nodes.length > shown.length &&
      html("button", more, `${count(nodes.length - shown.length)} more`),
    aside(roles.measure, "p"),
  ]);
}

function findingList({ now, effects }: Diagnosis): HTMLElement {
  const effect = (found: [Fault, number] | null) => {
    if (!found) return html("span", { class: "bnw-effect" }, "Adds nothing");
    const [{ node, state, probability }, without] = found;
    return html(
      "span",
      { class: "bnw-effect", title: "Without this finding, and with it" },
      `${probability > without ? "▲" : "▼"} ${stateTitle(now, node, state)} `,
      html("b", {}, `${percent(without)} → ${percent(probability)}`),
    );
  };
  const row = ({ node: name, text, kind, weights, forced }: Finding) => {
    const node = now.place(name);
    const clear = { "aria-label": `Clear ${text}`, ...act("workspace.clear", { node: name }) };
    const plain = kind === "observed" && !forced;
    return html(
      "div",
      { class: "bnw-finding", "data-key": name },
      html("button", { ...clear, title: "Clear" }, "×"),
      html("span", {}, plain ? stateTitle(now, node, pinned(weights)) : text),
      effects.has(node) && effect(effects.get(node) ?? null),
    );
  };
  const none = now.assumes ? "" : "None yet. Click a test's state.";
  const hint = aside(now.findings.size ? "The fault that each moves most" : none);
  const rows = now.conditions.toReversed().map(row);
  const { size } = now.findings;
  const head = html("h4", {}, size ? `Findings (${size})` : "Findings");
  return section("Findings", [head, hint], `${size}`, rows);
}

export function diagnose(now: Case, roles: Roles, search: Search): HTMLElement[] {
  if (!now.marginals) return [problem(now)];
  const found = diagnosis(now, roles, now.marginals);
  const lists = [faultList(found), testList(found, roles, search), findingList(found)];
  const involved = [...roles.targets, ...roles.tests].map(([node]) => node);
  return [html("div", { class: "bnw-diagnose" }, ...lists), ...remark(now, involved)];
}
