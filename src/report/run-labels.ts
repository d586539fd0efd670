import { groupBy } from "../core/group-by.ts";
import type { RunSummary } from "../store/run-format.ts";
import { count } from "./wording.ts";

/** Facts about a run as a label words them, by what they are about. */
type Traits = ReadonlyMap<string, string>;

const SEPARATOR = ", ";
const PROMPT = "prompt ";
/** What these options choose is a trait of its own. */
const OPTIONS_TOLD_OTHERWISE = new Set(["model", "prompt", "promptText", "version"]);

function baseName({ name, strategy }: RunSummary): string {
  return name ?? strategy;
}

function pipelineTraits(run: RunSummary): Traits {
  const options = Object.entries(run.optionValues ?? {}).filter(
    ([name]) => !OPTIONS_TOLD_OTHERWISE.has(name),
  );
  const version = run.optionValues?.version ?? run.strategyVersion;
  const traits: [string, string | undefined][] = [
    ["model", run.modelsRequested.join("+")],
    ["version", version && `version ${version}`],
    ...options.map(([name, value]): [string, string] => [`option ${name}`, `${name}=${value}`]),
    ...run.promptVersions.map(({ name, version }): [string, string] => [
      PROMPT + name,
      `${PROMPT}${name}@${version.slice(0, 6)}`,
    ]),
  ];
  return new Map(traits.flatMap(([about, text]) => (text ? [[about, text]] : [])));
}

function oneTrait(textOf: (run: RunSummary) => string): (run: RunSummary) => Traits {
  return (run) => new Map([["", textOf(run)]]);
}

/** Each step is taken only for the runs that those before it leave alike. */
const STEPS: readonly ((run: RunSummary) => Traits)[] = [
  oneTrait((run) => run.eval),
  oneTrait(({ dataset }) => `on ${dataset}`),
  oneTrait(({ strategy }) => strategy),
  pipelineTraits,
  oneTrait(({ caseCount }) => count(caseCount, "case")),
  // In UTC, so that a label read in a browser means the same on the server's command line.
  oneTrait(({ createdAt }) => `${createdAt.slice(0, 16).replace("T", " ")} UTC`),
  oneTrait(({ id }) => id.slice(-6)),
  oneTrait(({ id }) => id),
];

function traitsOf(run: RunSummary): string[] {
  return STEPS.flatMap((step) => [...step(run).values()]);
}

/** What the runs disagree on, counting a run that has nothing to say of it. */
function disputedIn(all: readonly Traits[]): Set<string> {
  const subjects = new Set(all.flatMap((traits) => [...traits.keys()]));
  return new Set(
    [...subjects].filter((about) => all.some((traits) => traits.get(about) !== all[0]?.get(about))),
  );
}

/** Adds to `told` what tells each of these runs from the others. */
function tellApart(runs: readonly RunSummary[], told: Map<string, Set<string>>, step = 0): void {
  const describe = STEPS[step];
  if (runs.length < 2 || !describe) return;
  const described = runs.map((run) => ({ run, traits: describe(run) }));
  const disputed = disputedIn(described.map(({ traits }) => traits));
  const groups = groupBy(described, ({ run, traits }) => {
    const own = [...traits].flatMap(([about, text]) => (disputed.has(about) ? text : []));
    for (const text of own) told.get(run.id)?.add(text);
    // A run with nothing of its own would be called by a name that fits the others too.
    if (disputed.size > 0 && own.length === 0) told.get(run.id)?.add(run.id.slice(-6));
    return own.join();
  });
  for (const alike of groups.values()) {
    const rest = alike.map(({ run }) => run);
    tellApart(rest, told, step + 1);
  }
}

/** Two versions of one prompt are told apart even where the strategies differ anyway. */
function tellPromptVersions(runs: readonly RunSummary[], told: Map<string, Set<string>>): void {
  const uses = runs.flatMap((run) =>
    [...pipelineTraits(run)].flatMap(([about, text]) =>
      about.startsWith(PROMPT) ? { run, about, text } : [],
    ),
  );
  for (const ofPrompt of groupBy(uses, ({ about }) => about).values()) {
    if (ofPrompt.every(({ text }) => text === ofPrompt[0].text)) continue;
    for (const { run, text } of ofPrompt) if (!run.name) told.get(run.id)?.add(text);
  }
}

/**
 * Each run's name or strategy, with what differs from its namesakes, by run id: for example
 * `vision (prompt mine@3fa2c1)`. `fitsLabel` knows the run again by any label made here.
 */
export function labelRuns(runs: readonly RunSummary[]): Map<string, string> {
  const distinct = [...new Map(runs.map((run) => [run.id, run])).values()];
  const told = new Map(distinct.map(({ id }) => [id, new Set<string>()]));
  for (const namesakes of groupBy(distinct, baseName).values()) tellApart(namesakes, told);
  tellPromptVersions(distinct, told);
  return new Map(
    distinct.map((run) => {
      const traits = [...new Set(traitsOf(run))].filter((text) => told.get(run.id)?.has(text));
      return [run.id, baseName(run) + (traits.length > 0 ? ` (${traits.join(SEPARATOR)})` : "")];
    }),
  );
}

/** Whether a table may show this run under the label, whichever runs stand beside it there. */
export function fitsLabel(run: RunSummary, label: string): boolean {
  const text = label.endsWith(` · ${modelsOf(run)}`)
    ? label.slice(0, label.lastIndexOf(" · "))
    : label;
  // An experiment's tables call its runs after their configuration.
  return [baseName(run), run.experiment?.label].some((base) => {
    if (text === base) return true;
    if (base === undefined || !text.startsWith(`${base} (`) || !text.endsWith(")")) return false;
    let rest = text.slice(base.length + 2, -1) + SEPARATOR;
    for (const trait of traitsOf(run)) {
      if (rest.startsWith(trait + SEPARATOR)) rest = rest.slice(trait.length + SEPARATOR.length);
    }
    return rest === "";
  });
}

/** The models that answered, which are not always those asked for. */
export function modelsOf({ modelsAnswered, modelsRequested }: RunSummary): string {
  if (modelsAnswered.length > 0) return modelsAnswered.join(", ");
  return modelsRequested.length > 0 ? `${modelsRequested.join(", ")} (asked for)` : "";
}
