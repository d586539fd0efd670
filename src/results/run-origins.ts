import { z } from "zod";
import { canonicalJson } from "../core/canonical-json.ts";
import { validate } from "../core/validation.ts";
import type { ScoredRun } from "../report/score-case.ts";
import { hashJson } from "../store/hash.ts";
import type { RunMetadata, RunSummary } from "../store/run-format.ts";
import { listRuns, readRunMetadata } from "../store/run-store.ts";
import type { Workspace } from "../store/workspace.ts";

const kinshipSettingSchema = z.array(
  z.array(z.string().min(1), 'expected groups of names, as in [["ours", "ours-http"]]').min(1),
);

/** As in `/v2/extract`, `extract-v2.py` or `extract@1.4`. */
const VERSION_MARK = /[/_.-]v\d+(\.\d+)*(?![a-z\d])|@\d+(\.\d+)*|[?&](v|version)=[^&]*/gi;

function declaredGroups({ settings }: Workspace): string[][] {
  return validate(kinshipSettingSchema, settings.kinship ?? [], 'recbench.config.ts, "kinship"');
}

function namesOf(run: RunSummary): (string | undefined)[] {
  return [run.id, run.name, run.strategy, ...run.strategyIds, ...run.modelsRequested, ...run.ocr];
}

/** It is hashed, since a report is passed around and an address or command is private. */
function serviceOf(run: RunMetadata): string | undefined {
  // What a strategy shares with others is known where it names its models, OCR or members.
  if (run.modelsRequested.length + run.ocr.length + run.members.length > 0) return undefined;
  const { url, run: command } = run.options;
  const address = url ?? command ?? run.strategyIds[0];
  return hashJson(canonicalJson(address).replace(VERSION_MARK, "")).slice(0, 16);
}

/** The config is read now rather than stored with a run, so that it holds for older runs too. */
export function withOrigins(workspace: Workspace, runs: readonly ScoredRun[]): ScoredRun[] {
  const groups = declaredGroups(workspace);
  return runs.map((scored) => {
    const names = namesOf(scored.run);
    const declared = groups.flatMap((group, place) =>
      group.some((name) => names.includes(name)) ? [place] : [],
    );
    const service = serviceOf(readRunMetadata(workspace, scored.run.id));
    return { ...scored, origin: { service, declared } };
  });
}

/** A misspelt name would leave two runs independent unnoticed. */
export function kinshipWarnings(workspace: Workspace): string[] {
  const declared = declaredGroups(workspace).flat();
  const known = new Set(declared.length > 0 ? listRuns(workspace).runs.flatMap(namesOf) : []);
  return declared
    .filter((name) => !known.has(name))
    .map(
      (name) =>
        `"${name}" under "kinship" in recbench.config.ts fits no stored run. Give a run's name or id, a strategy, a model or an OCR.`,
    );
}
