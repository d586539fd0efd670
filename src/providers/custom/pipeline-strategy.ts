import { z } from "zod";
import { documentSchema } from "../../core/document.ts";
import { CaseFailure } from "../../core/failure.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import type { StageFacts, StageHandle } from "../../core/stage.ts";
import type { PreparedStrategy, StrategySetup } from "../../core/strategy.ts";
import { hashJson } from "../../store/hash.ts";
import { textAt, valueAt } from "../json-path.ts";
import { checkReply, parseReplyJson, tryParseJson } from "../reply-text.ts";
import { replyReader } from "./map-reply.ts";
import { mappingOptionSchema, resolveFieldMapping } from "./resolve-field-mapping.ts";

const SHAPE_REMEDY = 'JSON of another shape needs the option "mapping" or "resultPath".';

/** What `http` and `command` must know of an eval. An eval's scoring half fits. */
export interface PipelineTarget<Output> extends ReplyTarget<Output> {
  readonly inputKind: "document" | "json";
  /** With it, a request template is checked before the run. */
  readonly inputSchema?: z.ZodType | undefined;
}

export const pipelineOptionsShape = {
  mapping: mappingOptionSchema.optional(),
  /** Where the output is in the reply, if it is wrapped. */
  resultPath: z.string().optional(),
  /** Turns the cache on. Without it every run asks again, so CI never passes on a stale answer. */
  version: z.coerce.string().optional(),
  costUsd: z.coerce.number().nonnegative().optional(),
  /** Where the reply gives what the case cost, in USD. */
  costPath: z.string().optional(),
};

type PipelineOptions = z.infer<z.ZodObject<typeof pipelineOptionsShape>>;

interface Pipeline {
  readonly name: "http" | "command";
  /** For messages. */
  readonly label: string;
  /** What to do about an answer that is not JSON. */
  readonly notJsonRemedy?: string;
  readonly missingKeys?: readonly string[];
  readonly warnings?: readonly string[];
  /** The content of options that may name a file. */
  readonly resolvedOptions?: Readonly<Record<string, unknown>>;
  /** Throws for an input that cannot be sent. */
  check?(input: unknown): Promise<unknown>;
  /** Gives the text of the answer. */
  call(input: unknown, stage: StageHandle): Promise<string>;
}

/** All that `http` and `command` share: cache, cost, and the way from their JSON to an output. */
export function preparePipeline<Input, Output>(
  pipeline: Pipeline,
  target: PipelineTarget<Output>,
  options: PipelineOptions,
  setup: StrategySetup,
): PreparedStrategy<Input, Output> {
  const { name, label, notJsonRemedy, missingKeys = [], warnings, resolvedOptions } = pipeline;
  const { inputKind, outputSchema } = target;
  const { version, resultPath, costPath, costUsd } = options;
  const mapping = options.mapping ? resolveFieldMapping(options.mapping, setup) : undefined;
  const readReply = replyReader(target, mapping);
  // A new price changes no answer.
  const fingerprint = hashJson([
    name,
    { ...options, ...resolvedOptions, costUsd: undefined },
    mapping,
  ]);

  function keyOf(input: Input): unknown {
    const document = inputKind === "document" ? documentSchema.parse(input) : undefined;
    return [fingerprint, document ? [document.name, document.hash] : input];
  }

  function price({ rawReply = "" }: StageFacts): number | null {
    const cost = Number.parseFloat((costPath && textAt(tryParseJson(rawReply), costPath)) ?? "");
    return cost >= 0 ? cost : (costUsd ?? null);
  }

  function read(text: string, input: Input, stage: StageHandle): Output {
    stage.record({ rawReply: text, costUsd: price({ rawReply: text }) });
    const json = parseReplyJson(text, label, notJsonRemedy);
    const result = resultPath ? valueAt(json, resultPath) : json;
    if (result === undefined) {
      throw new CaseFailure("unparsable", `${label} answered with nothing at "${resultPath}".`);
    }
    const output = readReply(result, label, input);
    return checkReply(outputSchema, output, label, mapping ? "Check the mapping." : SHAPE_REMEDY);
  }

  return {
    profile: { missingKeys, warnings, unpriced: costUsd === undefined && !costPath ? [name] : [] },
    resolvedOptions: { ...resolvedOptions, ...(mapping && { mapping }) },
    async run(input, context) {
      const cache =
        version === undefined ? undefined : { version, key: keyOf(input), perRepeat: true };
      return context.stage({ name, cache, price }, async (stage) => {
        const text = await pipeline.call(input, stage).catch((error: unknown) => {
          // A program that ran and died has spent what a case costs.
          if (error instanceof CaseFailure && error.kind === "crash") stage.record({ costUsd });
          throw error;
        });
        return read(text, input, stage);
      });
    },
    async estimate(input) {
      await pipeline.check?.(input);
      const shareKey = hashJson(keyOf(input));
      return [{ service: name, shareKey, perRepeat: true, costUsd: costUsd ?? null }];
    },
  };
}
