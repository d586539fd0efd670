import { canonicalJson } from "../core/canonical-json.ts";
import type { RunMetadata, RunSummary } from "../store/run-format.ts";

/** What a run was told to do: its options by name, and its prompts in the order of their use. */
export interface RunSetup {
  readonly options: Readonly<Record<string, string>>;
  readonly prompts: readonly { readonly name: string; readonly text: string }[];
}

function optionTexts(options: Readonly<Record<string, unknown>>, prefix = ""): [string, string][] {
  return (
    Object.entries(options)
      // An inline prompt is among the prompts, where it is shown line by line.
      .filter(([name, value]) => name !== "promptText" && value !== undefined && value !== null)
      .map(([name, value]) => [
        prefix + name,
        typeof value === "string" ? value : canonicalJson(value),
      ])
  );
}

function identityOf(run: RunSummary): Record<string, string | undefined> {
  return {
    strategy: run.strategyIds[0] ?? run.strategy,
    version: run.strategyVersion,
    "model that answered": run.modelsAnswered.join(", ") || undefined,
  };
}

export function setupOf(run: RunMetadata): RunSetup {
  const ofMembers = run.members.flatMap(({ version, options }, place) =>
    optionTexts({ version, ...options }, `member ${place + 1}: `),
  );
  const ofPrompts = run.prompts.flatMap(({ config }, place) =>
    optionTexts(config, run.prompts.length > 1 ? `prompt ${place + 1}: ` : "prompt: "),
  );
  return {
    options: Object.fromEntries([
      ...optionTexts(identityOf(run)),
      ...optionTexts(run.options),
      ...ofMembers,
      ...ofPrompts,
    ]),
    prompts: run.prompts.map(({ name, text }) => ({ name, text })),
  };
}

/** For a file that is passed around, which must hold no prompt and no long option, such as an address. */
export function setupInBrief(run: RunSummary): RunSetup {
  const prompts = run.promptVersions.map(({ name, version }) => `${name}@${version}`).join(", ");
  const options = { ...identityOf(run), ...run.optionValues, prompts: prompts || undefined };
  return { options: Object.fromEntries(optionTexts(options)), prompts: [] };
}
