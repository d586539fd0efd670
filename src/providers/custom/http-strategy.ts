import { z } from "zod";
import { documentSchema } from "../../core/document.ts";
import { CaseFailure } from "../../core/failure.ts";
import { InputError } from "../../core/input-error.ts";
import { unusedBecause } from "../../core/no-effect.ts";
import type { StageHandle } from "../../core/stage.ts";
import type { StrategyDefinition } from "../../core/strategy.ts";
import { encodeMultipart } from "../http/multipart.ts";
import { announceRoute, createService, parseHttpUrl } from "../http/service.ts";
import { readUpload } from "../read-upload.ts";
import { headerOptionsShape, resolveHeaders } from "./http-headers.ts";
import { awaitJob, jobOptionsShape } from "./http-job.ts";
import { type PipelineTarget, pipelineOptionsShape, preparePipeline } from "./pipeline-strategy.ts";

const optionsSchema = z.strictObject({
  url: z.string({ error: "give your pipeline's address, as in http:url=http://localhost:8080" }),
  timeoutSeconds: z.coerce.number().positive().default(300),
  ...headerOptionsShape,
  ...jobOptionsShape,
  ...pipelineOptionsShape,
});

/** A parameter of the address that would put a secret into every stored run. */
const SECRET_PARAMETER = /key|token|secret|password/i;

async function encode(
  input: unknown,
  kind: PipelineTarget<unknown>["inputKind"],
): Promise<{ contentType: string; body: string | Uint8Array }> {
  if (kind === "json") return { contentType: "application/json", body: JSON.stringify(input) };
  return encodeMultipart({}, await Promise.all(documentSchema.parse(input).paths.map(readUpload)));
}

/** Posts a document as multipart `file`, or any other input as JSON, to the user's own service. */
export function defineHttpStrategy<Input, Output>(
  target: PipelineTarget<Output>,
): StrategyDefinition<Input, Output, z.infer<typeof optionsSchema>> {
  return {
    id: "http",
    description: "Your own pipeline behind a URL",
    family: "custom",
    optionsSchema,
    prepare(options, setup) {
      const { href: url, origin, searchParams } = parseHttpUrl(options.url, "The url of http");
      const secret = [...searchParams.keys()].find((name) => SECRET_PARAMETER.test(name));
      if (secret) {
        throw new InputError(
          `The url of http holds "${secret}", and a run stores its options. Send it with "headers".`,
        );
      }
      const { headers, variables, missingKeys, secrets } = resolveHeaders(
        options,
        setup.environment,
      );
      const label = `The pipeline at ${origin}`;
      const keySource = variables.join(" and ") || 'the options "headers" and "bearer"';
      const { timeoutSeconds, poll } = options;
      const service = createService({ label, keySource, secrets, timeoutSeconds }, setup);
      announceRoute(label, new URL(url), setup);

      async function call(input: unknown, { signal, callService }: StageHandle): Promise<string> {
        if (missingKeys.length > 0) {
          throw new CaseFailure(
            "key",
            `${label} needs ${missingKeys[0]}. Set it, or add it to .env.`,
          );
        }
        const { contentType, body } = await encode(input, target.inputKind);
        const sent = { accept: "application/json", "content-type": contentType, ...headers };
        return callService(label, async () => {
          const reply = await service.send({ url, headers: sent, body, signal });
          if (poll === undefined) return reply.text;
          return awaitJob(service, { url, headers, signal }, reply, { ...options, poll });
        });
      }

      return {
        ...preparePipeline({ name: "http", label, missingKeys, call }, target, options, setup),
        unusedOptions: unusedBecause(
          'without "poll", the first reply is the answer',
          poll === undefined ? Object.keys(jobOptionsShape) : [],
        ),
      };
    },
  };
}
