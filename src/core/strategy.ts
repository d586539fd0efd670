import type { z } from "zod";
import type { Prompt, PromptChoice } from "./prompt.ts";
import type { StrategyContext } from "./stage.ts";

export const FAMILY_LABELS = {
  "two-stage": "Two-stage OCR + LLM",
  vision: "Single-stage vision",
  hybrid: "Hybrid",
  /** For the evals whose input is not a document. */
  llm: "LLM alone",
  local: "Local",
  custom: "Custom",
} as const;

export type StrategyFamily = keyof typeof FAMILY_LABELS;

export type Environment = Readonly<Record<string, string | undefined>>;

/** What is known about a strategy before it runs. */
export interface StrategyProfile {
  /** Language models, as `provider/id`. */
  readonly models: readonly string[];
  readonly ocr: readonly string[];
  readonly prompts: readonly Prompt[];
  /** Environment variables that must be set before it can run. */
  readonly missingKeys: readonly string[];
  /** Models and services whose price is unknown, which `--max-cost` refuses. */
  readonly unpriced: readonly string[];
  readonly warnings: readonly string[];
  /** Sentences on the regions and proxies that its calls go to. */
  readonly routes?: readonly string[];
}

/** One paid call that a case would make. Equal `shareKey`s are paid for once. */
export interface PlannedCall {
  readonly service: string;
  readonly shareKey: string;
  /** Equal where the service is sent the same, whatever was asked for. By default `shareKey`. */
  readonly requestKey?: string;
  readonly perRepeat: boolean;
  /** An estimate, or null when the price is unknown. */
  readonly costUsd: number | null;
}

export interface PreparedStrategy<Input = unknown, Output = unknown> {
  readonly profile?: Partial<StrategyProfile>;
  /** The content of options that name a file or a setting, so that resume sees it change. */
  readonly resolvedOptions?: Readonly<Record<string, unknown>>;
  /** Why an option can do nothing beside the others, by its name. One that is set is warned of. */
  readonly unusedOptions?: Readonly<Record<string, string>> | undefined;
  run(input: Input, context: StrategyContext): Promise<Output>;
  /** For `--dry-run`. It calls no service, and throws a `CaseFailure` for a case that cannot be sent. */
  estimate?(input: Input): Promise<readonly PlannedCall[]>;
}

/** A strategy with its options settled, ready to run alone or inside an ensemble. */
export interface ResolvedStrategy<Input = unknown, Output = unknown>
  extends Required<Omit<PreparedStrategy<Input, Output>, "resolvedOptions" | "unusedOptions">> {
  readonly id: string;
  /** As the user wrote it, such as `vision:dpi=200`. */
  readonly spec: string;
  readonly family: StrategyFamily;
  readonly version: string | undefined;
  readonly options: Readonly<Record<string, unknown>>;
  /** Includes that of every member. */
  readonly profile: StrategyProfile;
  readonly members: readonly ResolvedStrategy[];
}

/** What a strategy may consult while it prepares. */
export interface StrategySetup {
  readonly evalId: string;
  readonly workspaceDirectory: string;
  /** The process's variables over those of the workspace's `.env`. */
  readonly environment: Environment;
  /** A top-level section of `recbench.config.ts`, validated. Undefined if it is absent. */
  setting<Value>(name: string, schema: z.ZodType<Value>): Value | undefined;
  /** The sentence joins this strategy's profile, and is shown before anything is sent. */
  announceRoute(sentence: string): void;
  /** The prompt joins this strategy's profile. */
  resolvePrompt(choice: PromptChoice): Promise<Prompt>;
  /** The member's profile joins this strategy's. `evalId` defaults to this strategy's eval. */
  resolveMember<Input, Output>(
    spec: string,
    options?: { readonly evalId?: string; readonly options?: Readonly<Record<string, unknown>> },
  ): Promise<ResolvedStrategy<Input, Output>>;
}

export interface StrategyDefinition<
  Input = unknown,
  Output = unknown,
  Options = Record<string, unknown>,
> {
  readonly id: string;
  readonly description: string;
  readonly family: StrategyFamily;
  /** Raise it when the answers change: resume then refuses to mix old with new. */
  readonly version?: string;
  /** A strict object. Values from the command line are text, so coerce numbers. */
  readonly optionsSchema?: z.ZodType<Options>;
  /** Laid under the user's options before they are validated. */
  readonly defaults?: Readonly<Record<string, unknown>>;
  /** The options that a web request may set. Never list a command, URL or file path. */
  readonly requestOptions?: readonly string[];
  /** Called once a run, and to list strategies: it must be quick, and a missing key no error. */
  prepare(
    options: Options,
    setup: StrategySetup,
  ): PreparedStrategy<Input, Output> | Promise<PreparedStrategy<Input, Output>>;
}

export interface Preset {
  readonly id: string;
  readonly description: string;
  readonly family?: StrategyFamily;
  readonly options: Readonly<Record<string, unknown>>;
}

/** A strategy under a new id with some options filled in. The user can still override them. */
export function definePreset<Input, Output, Options>(
  base: StrategyDefinition<Input, Output, Options>,
  { options, ...identity }: Preset,
): StrategyDefinition<Input, Output, Options> {
  return { ...base, ...identity, defaults: { ...base.defaults, ...options } };
}
