import { z } from "zod";
import { documentSchema } from "../../core/document.ts";
import { InputError } from "../../core/input-error.ts";
import { shapeOf } from "../../core/shape.ts";
import type { StrategySetup } from "../../core/strategy.ts";
import { encodeMultipart, type Upload } from "../http/multipart.ts";
import type { HttpRequest } from "../http/send-request.ts";
import { parseHttpUrl } from "../http/service.ts";
import { readUpload } from "../read-upload.ts";
import { checkTemplate } from "./check-template.ts";
import { documentShape, documentValues, holdsContent } from "./document-values.ts";
import { asText, fillJson, fillUrl, type TemplateValues } from "./fill-template.ts";
import type { PipelineTarget } from "./pipeline-strategy.ts";
import {
  PLACEHOLDER,
  placeholdersIn,
  readTemplate,
  templateOptionSchema,
} from "./request-template.ts";

/** None but `url` has a default, so that the cache keys and runs of those who set none still hold. */
export const requestOptionsShape = {
  url: z.string({ error: "give your pipeline's address, as in http:url=http://localhost:8080" }),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["GET", "POST", "PUT"]))
    .optional(),
  /** JSON in the service's own shape, with placeholders. */
  body: templateOptionSchema.optional(),
  /** A form's text fields, with placeholders. */
  fields: templateOptionSchema.optional(),
  /** The name of the form's part that holds the document. */
  fileField: z.string().min(1).optional(),
};

type RequestOptions = z.infer<z.ZodObject<typeof requestOptionsShape>>;

interface Content {
  readonly contentType?: string;
  readonly body?: string | Uint8Array;
}

interface PreparedRequest {
  readonly address: URL;
  /** As they were read, whether from a file or from the option. */
  readonly templates: Readonly<Record<string, unknown>>;
  /** The environment variables that the templates name, with their values. Unset is empty. */
  readonly variables: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
  build(input: unknown): Promise<Content & Pick<HttpRequest, "url" | "method">>;
}

/** A parameter of the address that would put a secret into every stored run. */
const SECRET_PARAMETER = /key|token|secret|password/i;

function checkAddress(url: string): URL {
  const source = "The url of http";
  const [address, other] = ["a", "b"].map((text) =>
    parseHttpUrl(url.replace(PLACEHOLDER, text), source),
  );
  if (!address || address.origin !== other?.origin) {
    throw new InputError(`${source} has a placeholder in its host. Keep them to path and query.`);
  }
  for (const [name, value] of address.searchParams) {
    if (SECRET_PARAMETER.test(name) && other.searchParams.getAll(name).includes(value)) {
      throw new InputError(
        `${source} holds "${name}", and a run stores its options. Send it with "headers", or write ${name}={env.NAME}.`,
      );
    }
  }
  return address;
}

function refuseConflicts(options: RequestOptions, isDocument: boolean): void {
  const given = (["body", "fields", "fileField"] as const).filter((name) => options[name]);
  const refusal = (fault: string): InputError => new InputError(`The strategy "http": ${fault}.`);
  if (options.method === "GET" && given[0]) {
    throw refusal(`a GET has no "${given[0]}". Put the values in the url, as in ?q={name}`);
  }
  if (options.body && given[1]) {
    throw refusal(`"body" sends JSON and "${given[1]}" belongs to a form. Give one of them`);
  }
  if (options.fileField && !isDocument) {
    throw refusal('this eval\'s input is no file. Leave out "fileField"');
  }
}

/** Checks the templates against the eval's input, so that a mistake in them costs nothing. */
export function prepareRequest(
  options: RequestOptions,
  { inputKind, inputSchema = z.unknown() }: PipelineTarget<unknown>,
  { workspaceDirectory, environment }: StrategySetup,
): PreparedRequest {
  const isDocument = inputKind === "document";
  const address = checkAddress(options.url);
  refuseConflicts(options, isDocument);
  const body = options.body && readTemplate("body", options.body, workspaceDirectory);
  const fields = options.fields && readTemplate("fields", options.fields, workspaceDirectory);
  const shape = isDocument ? documentShape() : shapeOf(inputSchema);
  const inUrl = checkTemplate("url", options.url, shape, !isDocument);
  const inContent = checkTemplate(body ? "body" : "fields", body ?? fields, shape, !isDocument);
  if (isDocument && holdsContent(inUrl)) {
    throw new InputError('The url of http cannot hold the document. Put it in "body".');
  }

  const isLookUp = !isDocument && inUrl.paths.length > 0 && !body && !fields;
  const method = options.method ?? (isLookUp ? "GET" : "POST");
  const sendsInput = method !== "GET" && !body && (isDocument || !fields);
  if (!sendsInput && inUrl.paths.length + inContent.paths.length === 0) {
    const [example = "input"] = shape.fields;
    throw new InputError(
      `The request of http would be the same for every case. Put the input in it, as in {${example}}.`,
    );
  }
  const lacksDocument = isDocument && !sendsInput && !holdsContent(inContent);
  const variables = Object.fromEntries(
    [...inUrl.variables, ...inContent.variables].map((name) => [
      name,
      environment[name]?.trim() ?? "",
    ]),
  );

  async function encode(values: TemplateValues, uploads: readonly Upload[]): Promise<Content> {
    if (method === "GET") return {};
    if (body || (!isDocument && !fields)) {
      const json = body ? fillJson(body, values) : values.input;
      return { contentType: "application/json", body: JSON.stringify(json) };
    }
    const filled = Object.entries(fillJson(fields ?? {}, values) as Record<string, unknown>)
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => [name, asText(value)]);
    if (isDocument) return encodeMultipart(Object.fromEntries(filled), uploads, options.fileField);
    const form = new URLSearchParams(Object.fromEntries(filled));
    return { contentType: "application/x-www-form-urlencoded", body: form.toString() };
  }

  return {
    address,
    templates: { ...(body ? { body } : {}), ...(fields ? { fields } : {}) },
    variables,
    warnings: lacksDocument
      ? [
          'The request of http does not hold the document itself. Put {base64} in "body" to send it.',
        ]
      : [],
    async build(given) {
      const document = isDocument ? documentSchema.parse(given) : undefined;
      const uploads = await Promise.all(document?.paths.map(readUpload) ?? []);
      const input = document ? documentValues(document.name, uploads) : given;
      const values = { input, shape, variables };
      const hasPlaceholders = placeholdersIn(options.url).length > 0;
      const url = hasPlaceholders ? fillUrl(options.url, values) : address.href;
      return { url, method, ...(await encode(values, uploads)) };
    },
  };
}
