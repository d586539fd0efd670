import type { GeneratedCase, GenerateRequest } from "../../core/eval.ts";
import { InputError } from "../../core/input-error.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { warningOfUnmet } from "../../generator/unmet-request.ts";
import { count } from "../../report/wording.ts";
import { writeDataset } from "../../store/dataset-writer.ts";
import type { Action } from "../action.ts";
import { EXIT } from "../exit-codes.ts";
import type { Session } from "../session.ts";

const DEFAULT_COUNT = 20;
const NOTE_EVERY_MS = 3000;

/** These go to the eval as they are, and it validates them. */
const EVAL_OPTIONS = [
  "kind",
  "severity",
  "layout",
  "maxResults",
  "pages",
  "paramsPerPage",
  "sameReport",
] as const;

interface GenerateFlags extends Partial<Record<(typeof EVAL_OPTIONS)[number], string | boolean>> {
  readonly eval?: string;
  readonly count?: number;
  readonly seed: number;
  readonly language?: string;
  readonly force?: boolean;
}

function readRequest(flags: GenerateFlags): GenerateRequest {
  const given = EVAL_OPTIONS.filter((name) => flags[name] !== undefined);
  return {
    count: flags.count ?? (flags.pages || flags.paramsPerPage ? 1 : DEFAULT_COUNT),
    seed: flags.seed,
    languages: flags.language?.toLowerCase().match(/[^,\s]+/g) ?? [],
    options: Object.fromEntries(given.map((name) => [name, flags[name]])),
  };
}

/** Notes progress, and stops by throwing, so that the writer removes what it has staged. */
async function* watched(
  cases: AsyncIterable<GeneratedCase>,
  session: Session,
): AsyncIterable<GeneratedCase> {
  const signal = session.interruption();
  let done = 0;
  let notedAt = Date.now();
  for await (const generated of cases) {
    signal.throwIfAborted();
    yield generated;
    done++;
    if (Date.now() - notedAt < NOTE_EVERY_MS) continue;
    notedAt = Date.now();
    session.note(`${count(done, "case")} so far`);
  }
}

export const generate: Action<GenerateFlags> = async (session, flags, [name = ""]) => {
  const workspace = await session.workspace();
  const definition = await workspace.registry.getEval(flags.eval ?? DEFAULT_EVAL);
  if (!definition.generate) {
    throw new InputError(
      `The eval "${definition.evalId}" cannot generate cases. Give it a generate function, or write its dataset yourself.`,
    );
  }
  const request = readRequest(flags);
  const made = warningOfUnmet(definition.generate(request), request, (text) => session.warn(text));
  const cases = watched(made, session);
  try {
    const written = await writeDataset(workspace, name, cases, {
      evalId: definition.evalId,
      force: flags.force,
    });
    session.result(
      { id: name, eval: definition.evalId, directory: written.directory, cases: written.count },
      () => `Wrote ${count(written.count, "case")} to ${written.directory}`,
    );
    return EXIT.done;
  } catch (error) {
    if (session.signalExitCode === undefined) throw error;
    session.note("Stopped. Nothing was written.");
    return session.signalExitCode;
  }
};
