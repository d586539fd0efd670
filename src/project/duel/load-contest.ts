import { type CaseFilter, filterCases, fitsTags, tagWarnings } from "../../core/case-filter.ts";
import {
  type Comparator,
  type ComparatorChoice,
  resolveComparator,
} from "../../core/comparator.ts";
import type { BenchmarkEvalDefinition } from "../../core/eval.ts";
import { InputError, unlessBroken } from "../../core/input-error.ts";
import { sideOf } from "../../core/sides.ts";
import { isUnfinished } from "../../decide/baseline.ts";
import {
  type Contestant,
  type DuelDocument,
  findDifferences,
  type Pair,
} from "../../decide/duel/find-differences.ts";
import { type Referee, refereeOf } from "../../decide/duel/referee.ts";
import { warnOf } from "../../report/run-warnings.ts";
import { CurrentTruth, chooseTruth, withInputLanguage } from "../../results/choose-truth.ts";
import { findRun } from "../../results/find-run.ts";
import { readAnswers, type StoredAnswer } from "../../results/read-answers.ts";
import { readLabel } from "../../store/dataset.ts";
import { isDirectory } from "../../store/document-files.ts";
import { sha256 } from "../../store/hash.ts";
import type { RunMetadata, RunSummary } from "../../store/run-format.ts";
import { listRuns, readRunMetadata } from "../../store/run-store.ts";
import { fromStoredPath, type Workspace } from "../../store/workspace.ts";

/** Two stored runs side by side, and their dataset as it was when they were loaded. */
export interface Contest {
  readonly definition: BenchmarkEvalDefinition;
  readonly referee: Referee;
  readonly runs: Pair<RunMetadata>;
  /** The run in whose dataset the documents are shown and the rulings kept. */
  readonly host: RunMetadata;
  readonly directory: string;
  readonly dataset: CurrentTruth;
  readonly documents: readonly DuelDocument[];
  /** Cases that one run or both have not finished. */
  readonly unfinished: readonly string[];
  /** The chosen cases of A that B was never given. */
  readonly onlyInA: readonly string[];
  readonly warnings: readonly string[];
  /** The verified label, if there is one. */
  labelOf(document: DuelDocument): unknown;
}

export interface Contenders {
  readonly definition: BenchmarkEvalDefinition;
  readonly runs: readonly RunSummary[];
  readonly comparator: Comparator;
}

/** Unless the user chooses, rows agree as the eval's second opinion has it, which is by meaning. */
export async function findContenders(
  workspace: Workspace,
  references: readonly string[],
  choice: ComparatorChoice = {},
): Promise<Contenders> {
  const listing = listRuns(workspace);
  const runs = references.map((reference) => findRun(workspace, reference, listing));
  const twice = runs.find((run, index) => runs.indexOf(run) < index);
  if (twice) throw new InputError(`The run ${twice.id} is named twice. Name another.`);
  const [evalId, ...others] = new Set(runs.map((run) => run.eval));
  if (evalId === undefined || runs.length < 2) throw new InputError("Name at least two runs.");
  if (others.length > 0) {
    throw new InputError(
      `These runs belong to different evals (${[evalId, ...others].join(", ")}). Name runs of one.`,
    );
  }
  const definition = await workspace.registry.getEval(evalId);
  const preset = choice.preset ?? definition.comparators?.secondOpinion;
  const comparator = resolveComparator(definition.comparators, { ...choice, preset });
  return { definition, runs, comparator };
}

/** The choice must not hang on which run is named first. */
export function hostOf<Run extends RunSummary>(workspace: Workspace, runs: Pair<Run>): Run {
  const host = runs
    .toSorted((first, second) => first.datasetPath.localeCompare(second.datasetPath))
    .find(({ datasetPath }) => isDirectory(fromStoredPath(workspace, datasetPath)));
  if (host) return host;
  throw new InputError(
    `The dataset ${fromStoredPath(workspace, runs[0].datasetPath)} is gone, and a duel needs its documents. Restore it.`,
  );
}

function casesOnlyIn([a, b]: Pair<RunMetadata>, filter: CaseFilter): string[] {
  if (filter.caseIds?.length || filter.limit) return [];
  const given = new Set(b.cases.map(({ inputHash }) => inputHash));
  return a.cases
    .filter(({ inputHash, tags }) => inputHash && !given.has(inputHash) && fitsTags(tags, filter))
    .map(({ id }) => id);
}

export function loadContest(
  workspace: Workspace,
  { definition, comparator }: Omit<Contenders, "runs">,
  [first, second]: Pair<string>,
  filter: CaseFilter = {},
): Contest {
  const runs = [readRunMetadata(workspace, first), readRunMetadata(workspace, second)] as const;
  const host = hostOf(workspace, runs);
  const guest = host === runs[0] ? runs[1] : runs[0];
  const directory = fromStoredPath(workspace, host.datasetPath);
  const dataset = new CurrentTruth(definition, directory);
  const referee = refereeOf(definition, comparator);
  const [ofHost, ofGuest] = [
    readAnswers(workspace, definition, host),
    readAnswers(workspace, definition, guest),
  ];
  const byId = new Map(guest.cases.map((planned) => [planned.id, planned]));
  const byHash = new Map(guest.cases.map((planned) => [planned.inputHash, planned]));
  const shared = host.cases.flatMap((planned) => {
    const { id, inputHash: hash } = planned;
    const twin = byId.get(id)?.inputHash === hash ? byId.get(id) : byHash.get(hash);
    if (hash === null || !twin) return [];
    const answers = [ofHost(id), ofGuest(twin.id)];
    const [a, b] = host === runs[0] ? answers : answers.toReversed();
    const source = dataset.sourceThatRan(planned);
    const stated = source && unlessBroken(() => readLabel(source).metadata);
    const metadata = withInputLanguage(stated ?? a?.metadata ?? {}, a?.input);
    return { id, caseId: id, hash, metadata, isGone: !source, a, b };
  });
  if (shared.length === 0) {
    throw new InputError(
      `The runs ${first} and ${second} share no document. Run both on the same dataset, with --include-unlabelled.`,
    );
  }
  const where = "The duel";
  const chosen = filterCases(shared, filter, where, (tag) => dataset.hasTag(tag));
  const toContestant = ({ status, error, output }: StoredAnswer): Contestant => ({
    status,
    error,
    rows: output === undefined ? [] : referee.rowsOf(output),
  });
  const documents = chosen.flatMap(({ caseId, hash, metadata, isGone, a, b }) => {
    if (isGone || !a || !b) return [];
    const side = dataset.split && sideOf(metadata.tags);
    const sides = [toContestant(a), toContestant(b)] as const;
    return findDifferences(
      referee,
      { caseId, hash, metadata, side, input: a.input, sides },
      sha256,
    );
  });
  const unrun = chosen.filter(({ a, b }) => !a || !b);
  if (documents.length === 0) {
    throw new InputError(
      `No document that both runs have finished is still in ${directory}. Resume the runs, or run both again.`,
    );
  }

  const labels = new Map<DuelDocument, unknown>();
  const problems = new Set<string>();
  function readVerified({ caseId: id, sides }: DuelDocument): unknown {
    const found = chooseTruth(dataset, { id, inputHash: null, labelled: false }, undefined, {});
    if (found.labelProblem)
      problems.add(`${found.labelProblem} Until then, it answers no question.`);
    // Such an answer is checked against its input, so an empty label is truth enough.
    const empty = definition.isHeldToInput && referee.readingOf(sides[0].rows[0]);
    return found.truth?.read() ?? (empty || undefined);
  }
  const outages = documents.filter(({ sides }) => sides.some(isUnfinished));
  const unshared = runs.flatMap(({ id, cases }) =>
    cases.length > shared.length ? `${id} has ${cases.length - shared.length}` : [],
  );
  return {
    definition,
    referee,
    runs,
    host,
    directory,
    dataset,
    documents,
    unfinished: [...unrun, ...outages].map(({ caseId }) => caseId),
    onlyInA: casesOnlyIn(runs, filter),
    labelOf(document) {
      if (!labels.has(document)) labels.set(document, readVerified(document));
      return labels.get(document);
    },
    get warnings() {
      return [
        ...tagWarnings(shared, filter, where),
        ...(unshared.length > 0
          ? [`Cases that the other run lacks are left out: ${unshared.join(", and ")}.`]
          : []),
        ...warnOf(unrun, (some) => `Left out until both runs have finished them (${some})`),
        ...warnOf(
          outages,
          (some) => `An outage counts as a failure until the run is resumed (${some})`,
        ),
        ...warnOf(
          chosen.filter(({ isGone }) => isGone),
          (some) => `Removed or changed since the runs, and left out (${some})`,
        ),
        ...(runs.some(({ repeats }) => repeats > 1) ? ["Only the first repeat takes part."] : []),
        ...problems,
      ];
    },
  };
}
