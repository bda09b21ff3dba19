// Bundles the sources into bnwidgets/static. With --check, fails if what is there is stale.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const here = import.meta.dirname;
const notice = "/* Generated from frontend/ by `make bundle`. Do not edit. */";
const common = {
  absWorkingDir: here,
  bundle: true,
  minify: true,
  write: false,
  banner: { js: notice, css: notice },
};
// The shared styles, and then each panel's own.
const styles = ["./styles", "../bnwidgets/panels"].flatMap((folder) =>
  readdirSync(`${here}/${folder}`, { recursive: true })
    .filter((name) => name.endsWith(".css"))
    .sort()
    .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
);
const results = await Promise.all([
  build({
    ...common,
    entryPoints: ["src/widget.ts"],
    format: "esm",
    target: "es2022",
    outfile: "../bnwidgets/static/widget.js",
  }),
  build({
    ...common,
    entryPoints: ["src/page.ts"],
    format: "iife",
    target: "es2022",
    outfile: "../bnwidgets/static/page.js",
  }),
  build({
    ...common,
    entryPoints: ["src/deck.ts", "src/deck.css"],
    format: "iife",
    target: "es2022",
    outdir: "../bnwidgets/static",
  }),
  build({
    ...common,
    stdin: {
      contents: styles.map((name) => `@import "${name}";`).join(""),
      loader: "css",
      resolveDir: here,
    },
    outfile: "../bnwidgets/static/widget.css",
  }),
]);

for (const file of results.flatMap((result) => result.outputFiles)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(file.path, file.text);
  } else if (readFileSync(file.path, "utf8") !== file.text) {
    console.error(`${file.path} is stale: run \`make bundle\`.`);
    process.exitCode = 1;
  }
}
