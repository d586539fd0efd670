import { z } from "zod";
import { InputError } from "../core/input-error.ts";
import { noEffect } from "../core/no-effect.ts";
import type { Prompt, PromptChoice } from "../core/prompt.ts";
import type { AnyStrategy } from "../core/registry.ts";
import type { ResolvedStrategy, StrategyProfile, StrategySetup } from "../core/strategy.ts";
import { parseStrategySpec } from "../core/strategy-spec.ts";
import { describeIssues, validate } from "../core/validation.ts";
import { resolvePrompt } from "../store/prompt-store.ts";
import type { Workspace } from "../store/workspace.ts";

type Options = Readonly<Record<string, unknown>>;

export interface ResolveOptions {
  /** Laid over the options in the spec. */
  readonly options?: Options | undefined;
  /** The spec came in a web request, and so may not name a command, URL or file. */
  readonly fromRequest?: boolean | undefined;
  /** Remote and built-in prompts as an earlier attempt resolved them. */
  readonly pinnedPrompts?: readonly Prompt[];
}

/** Deeper than any real ensemble, so reaching it means that a strategy contains itself. */
const MAX_DEPTH = 8;

export function optionNames({ optionsSchema }: AnyStrategy): string[] {
  const object = optionsSchema instanceof z.ZodPipe ? optionsSchema.in : optionsSchema;
  return object instanceof z.ZodObject ? Object.keys(object.shape) : [];
}

function refuseUnsafeOptions(strategy: AnyStrategy, options: Options): void {
  for (const [name, value] of Object.entries(options)) {
    if (strategy.requestOptions?.includes(name) && !/^\s*file:/i.test(String(value))) continue;
    throw new InputError(
      `A request cannot set "${name}" like this on the strategy "${strategy.id}": commands, URLs and file paths come only from the config. Define a preset in recbench.config.ts.`,
    );
  }
}

function parseOptions(strategy: AnyStrategy, given: Options): Options {
  const schema = strategy.optionsSchema ?? z.strictObject({});
  const parsed = schema.safeParse({ ...strategy.defaults, ...given });
  if (parsed.success) return parsed.data as Options;
  const known = optionNames(strategy).join(", ") || "none";
  const isMisnamed = parsed.error.issues.some(({ code }) => code === "unrecognized_keys");
  const withPairs = Object.keys(given).findLast((name) => /^[\w.[\]]+=/.test(String(given[name])));
  const ofPairs = withPairs
    ? ` A comma ends an option, so join the pairs of "${withPairs}" by +.`
    : "";
  const remedy = isMisnamed ? `${ofPairs} Its options are: ${known}.` : "";
  throw new InputError(`The strategy "${strategy.id}": ${describeIssues(parsed.error)}.${remedy}`);
}

export function mergeProfiles(profiles: readonly Partial<StrategyProfile>[]): StrategyProfile {
  const union = (part: Exclude<keyof StrategyProfile, "prompts">): string[] => [
    ...new Set(profiles.flatMap((profile) => profile[part] ?? [])),
  ];
  const prompts = profiles
    .flatMap((profile) => profile.prompts ?? [])
    .map((prompt) => [`${prompt.reference}@${prompt.version}`, prompt] as const);
  return {
    models: union("models"),
    ocr: union("ocr"),
    prompts: [...new Map(prompts).values()],
    missingKeys: union("missingKeys"),
    unpriced: union("unpriced"),
    warnings: union("warnings"),
    routes: union("routes"),
  };
}

export function settingsOf(
  workspace: Workspace,
): Pick<StrategySetup, "workspaceDirectory" | "environment" | "setting"> {
  return {
    workspaceDirectory: workspace.directory,
    environment: workspace.environment,
    setting(name, schema) {
      const section = workspace.settings[name];
      if (section === undefined) return undefined;
      return validate(schema, section, `recbench.config.ts, "${name}"`);
    },
  };
}

export const EMPTY_PROFILE: StrategyProfile = mergeProfiles([]);

/** Settles a strategy's options, prompts and members. It calls no pipeline. */
export async function resolveStrategy(
  workspace: Workspace,
  evalId: string,
  spec: string,
  request: ResolveOptions = {},
  depth = 0,
): Promise<ResolvedStrategy> {
  if (depth > MAX_DEPTH) {
    throw new InputError(`The strategy "${spec}" contains itself. Check its members.`);
  }
  const parsed = parseStrategySpec(spec);
  const definition = await workspace.registry.getStrategy(evalId, parsed.id);
  if (request.fromRequest) refuseUnsafeOptions(definition, parsed.options);
  const given = { ...parsed.options, ...request.options };
  const options = parseOptions(definition, given);

  // Kept in the order asked for rather than the order finished, so that profiles are repeatable.
  const prompts: Promise<Prompt>[] = [];
  const members: Promise<ResolvedStrategy>[] = [];
  const routes: string[] = [];

  async function findPrompt(choice: PromptChoice): Promise<Prompt> {
    const pinned = request.pinnedPrompts?.find(({ reference }) => reference === choice.prompt);
    if (!pinned || choice.promptText !== undefined) return resolvePrompt(workspace, choice);
    if (pinned.source !== "built-in") return pinned;
    const current = await resolvePrompt(workspace, choice);
    return current.source === "built-in" ? pinned : current;
  }

  const setup: StrategySetup = {
    ...settingsOf(workspace),
    evalId,
    announceRoute: (sentence) => void routes.push(sentence),
    resolvePrompt(choice) {
      const prompt = findPrompt(choice);
      prompts.push(prompt);
      return prompt;
    },
    resolveMember<Input, Output>(
      memberSpec: string,
      member: { evalId?: string; options?: Options } = {},
    ) {
      // Members of a bare id are all the config's choice. Otherwise the request may have named them.
      const fromRequest = request.fromRequest && Object.keys(parsed.options).length > 0;
      const resolved = resolveStrategy(
        workspace,
        member.evalId ?? evalId,
        memberSpec,
        { ...request, fromRequest, options: member.options },
        depth + 1,
      );
      members.push(resolved);
      return resolved as Promise<ResolvedStrategy<Input, Output>>;
    },
  };

  const prepared = await definition.prepare(options, setup);
  const resolvedMembers = await Promise.all(members);
  const set: Options = { ...definition.defaults, ...given };
  const isOverruled = given.prompt !== undefined && options.promptText !== undefined;
  const unused = {
    ...prepared.unusedOptions,
    ...(isOverruled && { prompt: "promptText takes its place" }),
  };
  const warnings = Object.entries(unused).flatMap(([name, reason]) =>
    noEffect({ [`The option ${name} of "${definition.id}"`]: set[name] }, reason),
  );
  const isFree = definition.family === "local";
  const isUnpriced = !prepared.estimate && !isFree && resolvedMembers.length === 0;
  return {
    id: definition.id,
    spec,
    family: definition.family,
    version: definition.version,
    options: { ...options, ...prepared.resolvedOptions },
    members: resolvedMembers,
    profile: mergeProfiles([
      prepared.profile ?? { unpriced: isUnpriced ? [definition.id] : [] },
      { prompts: await Promise.all(prompts), warnings, routes },
      ...resolvedMembers.map(({ profile }) => profile),
    ]),
    run: (input, context) => prepared.run(input, context),
    async estimate(input) {
      if (prepared.estimate) return prepared.estimate(input);
      if (isUnpriced)
        return [{ service: definition.id, shareKey: spec, perRepeat: true, costUsd: null }];
      return (await Promise.all(resolvedMembers.map((member) => member.estimate(input)))).flat();
    },
  };
}

/** Every strategy inside this one, at any depth. */
export function allMembers({ members }: Pick<ResolvedStrategy, "members">): ResolvedStrategy[] {
  return members.flatMap((member) => [member, ...allMembers(member)]);
}
