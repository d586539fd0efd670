import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { InputError } from "../core/input-error.ts";
import { describeEval } from "../report/eval-description.ts";
import { DATA_ELEMENT_ID, packRuns, type ReportData } from "../report/html/report-data.ts";
import type { Section } from "../report/section.ts";
import { packageFile, toolVersion } from "../store/package-files.ts";
import { type LoadedRuns, reportOn } from "./load-report.ts";
import { locatePictured } from "./locate-pictured.ts";
import { collectPictures } from "./page-pictures.ts";

export interface HtmlOptions {
  /** Whether to embed the documents' pages, as is the default. */
  readonly images?: boolean | undefined;
  readonly seed?: number | undefined;
  readonly extra?: Section | undefined;
}

const STORED_VERDICTS_BUNDLE = "stored-verdicts";

function builtFile(name: string): string {
  return packageFile(`dist/standalone/${name}`);
}

function readBuiltFile(name: string): string {
  const path = builtFile(name);
  if (existsSync(path)) return readFileSync(path, "utf8");
  throw new InputError(`${path} is missing. Run "npm run build", or install recbench again.`);
}

/** Inside a script element, the HTML parser acts on these two sequences, and replaces a NUL. */
function inlineScript(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, "\\x3C").replaceAll("\0", "\\x00");
}

function inlineJson(data: unknown): string {
  return JSON.stringify(data).replaceAll("<", "\\u003c");
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** The policy lets this one script and style run, and nothing be fetched or sent. */
function toHtml(bundle: string, data: ReportData): string {
  const script = inlineScript(readBuiltFile(`${bundle}.js`));
  const style = readBuiltFile("report.css");
  const licences = readBuiltFile(`${bundle}.licenses.md`).replaceAll("<", "&lt;");
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. It makes no network request.</noscript>
<div id="root"></div>
<script type="application/json" id="${DATA_ELEMENT_ID}">${inlineJson(data)}</script>
<script>${script}</script>
<template id="licences">${licences}</template>
</body>
</html>
`;
}

/** One file that opens offline. The runs must have been loaded with `detail: "data"`. */
export async function renderHtmlReport(
  loaded: LoadedRuns,
  { images = true, seed, extra }: HtmlOptions = {},
): Promise<{ html: string; warnings: readonly string[] }> {
  const { definition, comparator, runs } = loaded;
  const ownBundle = `rescore-${definition.evalId}`;
  const canRescore = existsSync(builtFile(`${ownBundle}.js`));
  const drawn =
    images && definition.inputKind === "document" ? await collectPictures(loaded) : undefined;
  const html = toHtml(canRescore ? ownBundle : STORED_VERDICTS_BUNDLE, {
    eval: describeEval(definition),
    comparator,
    seed,
    ...packRuns(runs, canRescore, loaded.sliceBy),
    sliceBy: loaded.sliceBy,
    pictures: drawn?.pictures,
    located: drawn && (await locatePictured(loaded, drawn.pictures)),
    report: canRescore ? undefined : reportOn(loaded, seed),
    warnings: loaded.warnings,
    extra,
    writtenAt: new Date().toISOString(),
    toolVersion: toolVersion(),
  });
  return { html, warnings: drawn?.warnings ?? [] };
}
