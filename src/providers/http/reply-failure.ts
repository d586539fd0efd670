import { CaseFailure } from "../../core/failure.ts";
import { textAt, valueAt } from "../json-path.ts";
import { excerpt, tryParseJson } from "../reply-text.ts";
import type { HttpReply } from "./send-request.ts";

interface Sender {
  readonly label: string;
  /** Where the key came from, for the remedy. */
  readonly keySource: string;
}

export class NotFound extends CaseFailure {}

export class RateLimited extends CaseFailure {}

/** Gemini reports a bad key as a 400. */
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;

/** A rate limit passes by waiting. These do not, though most arrive as a 429 too. */
const SPENT_QUOTA = new RegExp(
  [
    "insufficient_quota",
    "credit_balance_exhausted",
    "credit balance is too low",
    "billing_error",
    "spend(ing)? cap",
    "credits are depleted",
    "(spend|usage)[_ ]limit",
    '"quotaId":\\s*"[^"]{0,200}(PerDay|Daily)',
    "limit: 0(?!\\.?\\d)",
    "(tokens|requests) per day limit exceeded",
    "too many tokens per day",
    "monthly (limit|allowance|quota)",
  ].join("|"),
  "i",
);

/** 403 means an unpaid account at Datalab, and a key without rights elsewhere. */
const UNPAID = /subscription|credit|payment/i;

/** Azure's filter turns a request down before any model sees it. */
const FILTERED = /"code":\s*"content_filter"/;

const MESSAGE_PATHS = [
  "error.message",
  "message",
  "Message",
  "error_description",
  "detail",
  "error",
  "0.error.message",
];

export function serviceMessage(text: string): string {
  const json = tryParseJson(text);
  const issues = valueAt(json, "detail");
  if (Array.isArray(issues)) {
    const describe = (issue: unknown): string =>
      `${textAt(issue, "loc[-1]") ?? "request"}: ${textAt(issue, "msg")}`;
    return excerpt(issues.map(describe).join("; "));
  }
  return excerpt(MESSAGE_PATHS.map((path) => textAt(json, path)).find(Boolean) ?? text);
}

function retryHintMs({ headers, text }: HttpReply): number | undefined {
  const after = headers["retry-after"] ?? "";
  const inBody =
    /"retryDelay":\s*"([\d.]{1,20})(m?s)"/.exec(text) ??
    /(?:retry|try again) in ([\d.]{1,20}) ?(m?s)/i.exec(text);
  const hint = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(inBody?.[1]) * (inBody?.[2] === "ms" ? 1 : 1000),
  ].find(Number.isFinite);
  return hint === undefined ? undefined : Math.max(0, Math.ceil(hint));
}

function isWorthRetrying({ status, headers }: HttpReply): boolean {
  const verdict = headers["x-should-retry"];
  if (verdict === "true" || verdict === "false") return verdict === "true";
  return [408, 409, 429].includes(status) || (status >= 500 && status !== 501);
}

/** Sorts an HTTP error into what the run should do about it: stop, wait, or fail the case. */
export function failureOfReply(reply: HttpReply, { label, keySource }: Sender): CaseFailure {
  const { status, text } = reply;
  const said = `HTTP ${status}: ${serviceMessage(text) || "no reason given"}`;
  const isSpent =
    status === 402 ||
    (status === 403 && UNPAID.test(text)) ||
    ([400, 403, 429].includes(status) && SPENT_QUOTA.test(text));
  if (isSpent) {
    return new CaseFailure(
      "quota",
      `${label} says the quota or credit is spent (${said}). Raise it or wait, then resume.`,
    );
  }
  if (status === 401 || status === 403 || (status === 400 && BAD_KEY.test(text))) {
    return new CaseFailure("key", `${label} refused the key (${said}). Check ${keySource}.`);
  }
  if (status === 400 && FILTERED.test(text)) {
    return new CaseFailure("refused", `${label} refused to answer (${said}).`);
  }
  if (isWorthRetrying(reply)) {
    const Failure = status === 429 ? RateLimited : CaseFailure;
    return new Failure("transport", `${label} is busy or failing (${said}).`, {
      retryAfterMs: retryHintMs(reply),
    });
  }
  if (status < 400) {
    const target = excerpt(reply.headers.location?.split("?")[0] ?? "another address");
    return new CaseFailure("rejected", `${label} redirects to ${target}. Use that address.`);
  }
  const Failure = status === 404 ? NotFound : CaseFailure;
  return new Failure("rejected", `${label} rejected the request (${said}).`);
}
