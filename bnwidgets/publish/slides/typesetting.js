// Runs while a deck is built, after MathJax's components; see maths.py.

const { core, input, output, adaptors, handlers, mathjax } = MathJax._;
const adaptor = adaptors.liteAdaptor.liteAdaptor();
handlers.html_ts.RegisterHTMLHandler(adaptor);

// JupyterLab's packages, less the two that draw a mistake instead of reporting it.
const packages = input.tex.AllPackages.AllPackages.filter((name) => !name.startsWith("no"));
const tex = new input.tex_ts.TeX({
  packages,
  macros: { require: ["", 1] }, // Every package is loaded already.
  inlineMath: [["$", "$"], ["\\(", "\\)"]],
  formatError: (_, error) => {
    throw error;
  },
});
const font = new output.svg.fonts.tex_ts.TeXFont();
const svg = new output.svg_ts.SVG({ font, fontCache: "global" });
const page = mathjax.mathjax.document("", { InputJax: tex, OutputJax: svg });
const serialiser = new core.MmlTree.SerializedMmlVisitor.SerializedMmlVisitor();

let mathml = "";
tex.postFilters.add(({ data: { root } }) => {
  root.walkTree(breakLines);
  root.walkTree(spaceNegation);
  mathml = serialiser.visitTree(root).replace(/\n */g, "");
});

/** JupyterLab's MathJax 4 starts a line at `\\` anywhere. MathJax 3 needs a table for that. */
function breakLines(row) {
  const isBreak = (node) => node?.attributes?.get("linebreak") === "newline";
  if (!row.isKind("mrow") && !row.isInferred) return;
  if (!row.childNodes.some(isBreak)) return;
  const lines = [[]];
  for (const node of row.childNodes) isBreak(node) ? lines.push([]) : lines.at(-1).push(node);
  const create = (kind, children) => row.factory.create(kind, {}, children);
  const rows = lines.filter((line) => line.length).map((it) => create("mtr", [create("mtd", it)]));
  const [table, displaystyle] = [create("mtable", rows), row.attributes.get("displaystyle")];
  table.attributes.set("displaystyle", displaystyle);
  row.setChildren([table]);
  row.setInheritedAttributes({}, displaystyle, 0, false);
}

/** A relation is still spaced as one after `\not`. */
function spaceNegation(node) {
  if (!node.isKind("mo") || !node.getText().endsWith("\u0338")) return;
  node.texClass = core.MmlTree.MmlNode.TEXCLASS.REL;
  node.setProperty("texClass", node.texClass);
}

// The browser draws accented letters, and none is here to measure them: go by the plain letters.
const guess = svg.measureTextNodeWithCache.bind(svg);
svg.measureTextNodeWithCache = (node, text, variant, ...rest) => {
  const plain = [...text.normalize("NFD").replace(/\p{M}/gu, "")];
  const widths = plain.map((letter) => font.getChar(variant, letter.codePointAt(0))?.[2]);
  const box = guess(node, text, variant, ...rest);
  return { ...box, w: widths.reduce((sum, width) => sum + width, 0) || box.w };
};

/** The formulas of a text, each with its source and the text before it; then the text left. */
function find(text) {
  let end = 0;
  const formulas = tex.findMath([text]).map(({ math, display, start, end: { n } }) => {
    const [before, source] = [text.slice(end, start.n), text.slice(start.n, n)];
    end = n;
    return { before, source, math, display };
  });
  return [formulas, text.slice(end)];
}

/** A formula as SVG and as MathML, or what is wrong with it. */
function draw(math, display) {
  try {
    return { svg: adaptor.outerHTML(page.convert(math, { display })), mathml };
  } catch (error) {
    return { error: error.message };
  }
}

/** The outlines and styles that the formulas drawn so far refer to. */
function shared() {
  const glyphs = adaptor.outerHTML(svg.fontCache.getCache());
  return `<style>${adaptor.textContent(svg.styleSheet(page))}</style><svg display="none">${glyphs}</svg>`;
}
