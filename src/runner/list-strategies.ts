import { InputError } from "../core/input-error.ts";
import type { AnyStrategy } from "../core/registry.ts";
import type { StrategyFamily, StrategyProfile } from "../core/strategy.ts";
import type { Workspace } from "../store/workspace.ts";
import { EMPTY_PROFILE, optionNames, resolveStrategy } from "./resolve-strategy.ts";

export interface StrategyListing extends Omit<StrategyProfile, "prompts"> {
  readonly id: string;
  readonly eval: string;
  readonly description: string;
  readonly family: StrategyFamily;
  /** It can run as it stands. */
  readonly ready: boolean;
  /** Why it cannot be prepared without more options. */
  readonly problem?: string;
  readonly options: readonly string[];
  /** The options that a web request may set, each with its default if it has one. */
  readonly requestOptions: Readonly<Record<string, unknown>>;
}

async function describe(
  workspace: Workspace,
  evalId: string,
  strategy: AnyStrategy,
): Promise<StrategyListing> {
  const { id, description, family, requestOptions = [] } = strategy;
  let [profile, values] = [EMPTY_PROFILE, strategy.defaults ?? {}];
  let problem: string | undefined;
  try {
    ({ profile, options: values } = await resolveStrategy(workspace, evalId, id));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problem = error.message;
  }
  const { prompts: _, ...shown } = profile;
  return {
    id,
    eval: evalId,
    description,
    family,
    ready: problem === undefined && profile.missingKeys.length === 0,
    problem,
    ...shown,
    options: optionNames(strategy),
    requestOptions: Object.fromEntries(requestOptions.map((name) => [name, values[name] ?? null])),
  };
}

export async function listStrategies(
  workspace: Workspace,
  evalId: string,
): Promise<StrategyListing[]> {
  const { strategies } = await workspace.registry.getEval(evalId);
  return Promise.all(strategies.map((strategy) => describe(workspace, evalId, strategy)));
}
