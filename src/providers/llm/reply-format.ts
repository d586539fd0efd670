import { z } from "zod";
import { checkReply, parseReplyJson, tryParseJson } from "../reply-text.ts";
import { afterReasoning } from "./after-reasoning.ts";
import { dropStandInNulls, type JsonSchema, toPortableSchema } from "./portable-schema.ts";

/** What a model is asked to answer in, and how its answer is read. Built once a run. */
export interface ReplyFormat<Reply> {
  /** Shown to the model. Absent for a reply in free text. */
  readonly schema?: JsonSchema;
  /** The form of `schema` that providers can enforce, where there is one. */
  readonly portableSchema?: JsonSchema | undefined;
  /** Throws an `unparsable` failure. The result must survive a trip through JSON. */
  read(text: string, sender: string): Reply;
}

export const TEXT_REPLY: ReplyFormat<string> = { read: afterReasoning };

/** Servers that enforce no schema leave a model's thoughts and code fences around its JSON. */
function parseModelJson(text: string, sender: string): unknown {
  const direct = tryParseJson(text);
  if (direct !== undefined) return direct;
  const answer = afterReasoning(text, sender);
  const start = answer.indexOf("```");
  const end = answer.lastIndexOf("```");
  const inner = end > start ? answer.slice(start + 3, end).replace(/^json/i, "") : answer;
  return tryParseJson(inner) ?? parseReplyJson(answer, sender);
}

/**
 * A JSON reply, checked by `validator`. The model is shown `schema`, which by default is the
 * validator's own; a laxer validator forgives what a server without enforcement lets through.
 */
export function jsonReply<Reply>(
  validator: z.ZodType<Reply>,
  schema: JsonSchema = jsonSchemaOf(validator),
): ReplyFormat<Reply> {
  const portableSchema = toPortableSchema(schema);
  return {
    schema: portableSchema ?? schema,
    portableSchema,
    read(text, sender) {
      const json = parseModelJson(text, sender);
      const parsed = validator.safeParse(json);
      if (parsed.success) return parsed.data;
      return checkReply(validator, dropStandInNulls(json, schema, schema), sender);
    },
  };
}

export function jsonSchemaOf(validator: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(validator, {
    io: "input",
    unrepresentable: "any",
  });
  return schema;
}

export function mapReply<From, To>(
  format: ReplyFormat<From>,
  convert: (reply: From, sender: string) => To,
): ReplyFormat<To> {
  return { ...format, read: (text, sender) => convert(format.read(text, sender), sender) };
}
