import { z } from "zod";
import { CaseFailure } from "../../core/failure.ts";
import { unusedBecause } from "../../core/no-effect.ts";
import type { StageHandle } from "../../core/stage.ts";
import type { StrategyDefinition } from "../../core/strategy.ts";
import { announceRoute, createService } from "../http/service.ts";
import { headerOptionsShape, resolveHeaders } from "./http-headers.ts";
import { awaitJob, jobOptionsShape } from "./http-job.ts";
import { prepareRequest, requestOptionsShape } from "./http-request.ts";
import { type PipelineTarget, pipelineOptionsShape, preparePipeline } from "./pipeline-strategy.ts";

const optionsSchema = z.strictObject({
  ...requestOptionsShape,
  timeoutSeconds: z.coerce.number().positive().default(300),
  ...headerOptionsShape,
  ...jobOptionsShape,
  ...pipelineOptionsShape,
});

/** Asks the user's own service. Without a template, a document goes as multipart and all else as JSON. */
export function defineHttpStrategy<Input, Output>(
  target: PipelineTarget<Output>,
): StrategyDefinition<Input, Output, z.infer<typeof optionsSchema>> {
  return {
    id: "http",
    description: "Your own pipeline behind a URL",
    family: "custom",
    optionsSchema,
    prepare(options, setup) {
      const request = prepareRequest(options, target, setup);
      const { headers, ...ofHeaders } = resolveHeaders(options, setup.environment);
      const ofTemplates = Object.keys(request.variables);
      const variables = [...new Set([...ofHeaders.variables, ...ofTemplates])];
      const missingKeys = variables.filter((name) => !setup.environment[name]?.trim());
      const secrets = [...ofHeaders.secrets, ...Object.values(request.variables)];
      const label = `The pipeline at ${request.address.origin}`;
      const keySource = variables.join(" and ") || 'the options "headers" and "bearer"';
      const { timeoutSeconds, poll } = options;
      const service = createService({ label, keySource, secrets, timeoutSeconds }, setup);
      announceRoute(label, request.address, setup);

      async function call(input: unknown, { signal, callService }: StageHandle): Promise<string> {
        if (missingKeys.length > 0) {
          throw new CaseFailure(
            "key",
            `${label} needs ${missingKeys[0]}. Set it, or add it to .env.`,
          );
        }
        const { url, method, contentType, body } = await request.build(input);
        const sent = {
          accept: "application/json",
          ...(contentType && { "content-type": contentType }),
          ...headers,
        };
        return callService(label, async () => {
          const reply = await service.send({ url, method, headers: sent, body, signal });
          if (poll === undefined) return reply.text;
          return awaitJob(service, { url, headers, signal }, reply, { ...options, poll });
        });
      }

      const { templates: resolvedOptions, warnings } = request;
      // A document's placeholders are all known, and its request is too large to build for nothing.
      const check = target.inputKind === "json" ? request.build : undefined;
      const pipeline = { label, missingKeys, warnings, resolvedOptions, check, call };
      return {
        ...preparePipeline({ name: "http", ...pipeline }, target, options, setup),
        unusedOptions: unusedBecause(
          'without "poll", the first reply is the answer',
          poll === undefined ? Object.keys(jobOptionsShape) : [],
        ),
      };
    },
  };
}
