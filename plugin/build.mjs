// Generates the protocol's types and bundles the three programs. With --check, fails if a committed file is stale.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { compile } from "json-schema-to-typescript";

const read = (path) => readFileSync(path, "utf8");

function emit(path, text) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || read(path) !== text) throw new Error(`${path} is out of date. Run \`make plugin\`.`);
}

// Figma's sandbox has failed on syntax newer than ES2017.
const bundle = (entry) =>
  buildSync({ entryPoints: [entry], bundle: true, write: false, target: "es2017", charset: "utf8" }).outputFiles[0]
    .text;

const page = (folder) =>
  read(`${folder}/index.html`).replace("<!-- style -->", () => `<style>\n${read(`${folder}/style.css`)}</style>`);

const schema = JSON.parse(execFileSync(process.env.PYTHON ?? "python", ["-m", "layoutsmith.bridge.schema"]));
const bannerComment = "// Generated from the pydantic models by build.mjs.";
emit(
  "common/protocol.ts",
  await compile(schema, "Protocol", { bannerComment, additionalProperties: false, maxItems: 4 }),
);
emit("dist/code.js", bundle("sandbox/main.ts"));
emit(
  "dist/ui.html",
  page("panel").replace("<!-- script -->", () => `<script>\n${bundle("panel/main.ts")}</script>`),
);
emit("dist/playground.js", bundle("playground/main.ts"));
emit("dist/playground.html", page("playground"));
