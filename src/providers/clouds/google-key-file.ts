import { createPrivateKey, sign } from "node:crypto";
import { z } from "zod";
import { CaseFailure } from "../../core/failure.ts";
import { InputError } from "../../core/input-error.ts";
import { readTextFile } from "../../store/text-file.ts";
import { parseHttpUrl, type Service } from "../http/service.ts";
import { tryParseJson } from "../reply-text.ts";

const SCOPE = "https://www.googleapis.com/auth/cloud-platform";
const LIFETIME_SECONDS = 3600;
/** A token is replaced this long before it lapses, so that none does during a slow call. */
const MARGIN_SECONDS = 300;

function isPrivateKey(text: string): boolean {
  try {
    return createPrivateKey(text).asymmetricKeyType === "rsa";
  } catch {
    return false;
  }
}

const commonShape = {
  project_id: z.string().optional(),
  quota_project_id: z.string().optional(),
  token_uri: z.string().default("https://oauth2.googleapis.com/token"),
};

/** The other kinds of file point to a program or a metadata address, which recbench never asks. */
const keyFileSchema = z.discriminatedUnion("type", [
  z.object({
    ...commonShape,
    type: z.literal("service_account"),
    client_email: z.string(),
    private_key: z.string().refine(isPrivateKey),
    private_key_id: z.string().optional(),
  }),
  z.object({
    ...commonShape,
    type: z.literal("authorized_user"),
    client_id: z.string(),
    client_secret: z.string(),
    refresh_token: z.string(),
  }),
]);

export type GoogleKeyFile = z.infer<typeof keyFileSchema>;

const tokenSchema = z.object({
  access_token: z.string().regex(/^[\x21-\x7e]+$/),
  expires_in: z.number().default(LIFETIME_SECONDS),
});

export function readGoogleKeyFile(path: string): GoogleKeyFile {
  // No reason is passed on, since a parser's message quotes the text around the fault.
  const file = keyFileSchema.safeParse(tryParseJson(readTextFile(path))).data;
  if (!file) {
    throw new InputError(
      `${path} is not a whole key file of a service account or of "gcloud auth application-default login". Download the key again, or set GOOGLE_VERTEX_ACCESS_TOKEN instead.`,
    );
  }
  parseHttpUrl(file.token_uri, `The token_uri of ${path}`);
  return file;
}

function grantOf(file: GoogleKeyFile): Record<string, string> {
  if (file.type === "authorized_user") {
    const { client_id, client_secret, refresh_token } = file;
    return { grant_type: "refresh_token", client_id, client_secret, refresh_token };
  }
  const iat = Math.floor(Date.now() / 1000);
  const unsigned = [
    { alg: "RS256", typ: "JWT", kid: file.private_key_id },
    { iss: file.client_email, scope: SCOPE, aud: file.token_uri, iat, exp: iat + LIFETIME_SECONDS },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  const signature = sign("sha256", Buffer.from(unsigned), file.private_key).toString("base64url");
  return {
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: `${unsigned}.${signature}`,
  };
}

/**
 * Gives access tokens, with one exchange for all the calls of an hour. Google's library is not used,
 * since it looks for a metadata server and would go around the proxy settings and time limits.
 */
export function tokenSource(file: GoogleKeyFile): (service: Service) => Promise<string> {
  let token: Promise<string> | undefined;
  let renewAt = 0;

  async function exchange(service: Service): Promise<string> {
    const { text } = await service.send({
      url: file.token_uri,
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams(grantOf(file)).toString(),
      // Many cases wait for it, so it does not end with the first of them.
      signal: new AbortController().signal,
    });
    const granted = tokenSchema.safeParse(tryParseJson(text)).data;
    if (!granted) throw new CaseFailure("transport", `${file.token_uri} answered with no token.`);
    renewAt = Date.now() + (granted.expires_in - MARGIN_SECONDS) * 1000;
    return granted.access_token;
  }

  return (service) => {
    if (token && Date.now() < renewAt) return token;
    renewAt = Number.POSITIVE_INFINITY;
    token = exchange(service).catch((error: unknown) => {
      renewAt = 0;
      // No document was sent, so whatever went wrong says nothing about the pipeline.
      if (!(error instanceof CaseFailure)) throw error;
      if (error.kind !== "rejected") throw new CaseFailure(error.kind, error.message);
      throw new CaseFailure("key", `${error.message} Check ${service.keySource}.`);
    });
    return token;
  };
}
