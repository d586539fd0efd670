import { z } from "zod";
import { isRecord } from "../../core/canonical-json.ts";
import { InputError, messageOf } from "../../core/input-error.ts";
import type { Prompt } from "../../core/prompt.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import { shapeOf } from "../../core/shape.ts";
import { validate } from "../../core/validation.ts";
import { fieldMappingSchema } from "../custom/field-mapping.ts";
import { replyReader } from "../custom/map-reply.ts";
import { checkReply } from "../reply-text.ts";
import type { JsonSchema } from "./portable-schema.ts";
import { jsonReply, mapReply, type ReplyFormat } from "./reply-format.ts";

const jsonSchemaSchema = z.record(z.string(), z.unknown());

const formatConfigSchema = z.looseObject({
  schema: jsonSchemaSchema.optional(),
  mapping: fieldMappingSchema.optional(),
});

export interface PromptReply<Reply> {
  readonly reply: Reply;
  /** The answer as the model gave it, when the prompt brings a schema of its own. */
  readonly promptOutput?: unknown;
}

function validatorOf(schema: JsonSchema, source: string): z.ZodType {
  try {
    return z.fromJSONSchema(schema);
  } catch (error) {
    throw new InputError(
      `${source}: its schema is not JSON Schema (${messageOf(error)}). Mend it.`,
    );
  }
}

/** Found before the run, since otherwise every answer would be paid for and then unreadable. */
function propertyLacking({ properties }: JsonSchema, validator: z.ZodType): string | undefined {
  const issues = validator.safeParse({}).error?.issues ?? [];
  const needed = issues.flatMap(({ path }) => path.slice(0, 1).map(String));
  const isLacking = (name: string): boolean => isRecord(properties) && !(name in properties);
  // Where every field may be left out, one at least must be there.
  const known = [...shapeOf(validator).fields];
  return needed.find(isLacking) ?? (known.every(isLacking) ? known[0] : undefined);
}

/**
 * The format that a prompt's config asks for, through its `schema` and `mapping`, or else the
 * strategy's own. Either way the reply ends up as `validator` describes.
 */
export function formatOfPrompt<Reply>(
  prompt: Prompt,
  validator: z.ZodType<Reply>,
  defaultSchema?: JsonSchema,
  target: ReplyTarget = { outputSchema: validator },
): ReplyFormat<PromptReply<Reply>> {
  const source = `The prompt ${prompt.reference}`;
  const { schema: given, mapping } = validate(formatConfigSchema, prompt.config, source);
  if (!given) {
    if (mapping) throw new InputError(`${source} has a mapping but no schema. Add the schema.`);
    return mapReply(jsonReply(validator, defaultSchema), (reply) => ({ reply }));
  }
  // Langfuse's playground keeps a schema in the wrapper that OpenAI's API wants.
  const schema = isRecord(given.schema) && given.type === undefined ? given.schema : given;
  const lacking = mapping ? undefined : propertyLacking(schema, validator);
  if (lacking) {
    throw new InputError(`${source}: its schema has no "${lacking}". Add a mapping that gives it.`);
  }
  const readReply = mapping && replyReader(target, mapping);
  return mapReply(jsonReply(validatorOf(schema, source), schema), (promptOutput, sender) => {
    const mapped = readReply ? readReply(promptOutput, sender) : promptOutput;
    return { reply: checkReply(validator, mapped, sender), promptOutput };
  });
}
