import { expect, test } from "vitest";
import { failureOfReply } from "../../src/providers/http/reply-failure.ts";
import { retirementWarnings } from "../../src/providers/model-retirement.ts";
import { MODELS } from "../../src/providers/model-table.ts";

function classify(status: number, body: unknown, headers = {}) {
  return failureOfReply(
    { status, headers, text: JSON.stringify(body) },
    { label: "X", keySource: "KEY" },
  );
}

test.each([
  [{}, { "retry-after-ms": "250", "retry-after": "9" }, 250],
  [{}, { "retry-after": "9" }, 9000],
  [{}, { "retry-after": "Thu, 01 Jan 1970 00:00:00 GMT" }, 0],
  [{ error: { details: [{ retryDelay: "34.07s" }] } }, {}, 34_070],
  [{ error: { details: [{ retryDelay: "900ms" }] } }, {}, 900],
  [{ error: { message: "Exceeded, limit: 10. Please retry in 2.5s." } }, {}, 2500],
  [{}, {}, undefined],
])("a 429 with %j and %j waits %s ms", (body, headers, retryAfterMs) => {
  expect(classify(429, body, headers)).toMatchObject({
    kind: "transport",
    retryable: true,
    retryAfterMs,
  });
});

test.each([
  [429, { error: { code: "project_spend_limit_exceeded" } }, {}, "quota"],
  [429, { error: { message: "Quota exceeded, limit: 0. Please retry in 5s." } }, {}, "quota"],
  [429, { error: { message: "Your project has exceeded its monthly spending cap." } }, {}, "quota"],
  [429, { error: { message: "Your prepayment credits are depleted." } }, {}, "quota"],
  [403, { error: { message: "No access to this project" } }, {}, "key"],
  [404, { error: { code: "model_not_found" } }, {}, "rejected"],
  [400, { error: { code: 400, type: "exceed_context_size_error" } }, {}, "rejected"],
  [501, { error: { type: "not_supported_error" } }, {}, "rejected"],
  [500, {}, { "x-should-retry": "false" }, "rejected"],
  [400, {}, { "x-should-retry": "true" }, "transport"],
  [408, {}, {}, "transport"],
])("%s with %j and %j is %s", (status, body, headers, kind) => {
  expect(classify(status, body, headers).kind).toBe(kind);
});

test("a validation error names the field and leaves out what was sent", () => {
  const detail = [{ loc: ["body", "mode"], msg: "Unknown mode", input: "private" }];
  expect(classify(422, { detail }).message).toBe(
    "X rejected the request (HTTP 422: mode: Unknown mode).",
  );
});

test("a retirement is announced ninety days ahead, with the successor", () => {
  const warn = (day: string) =>
    retirementWarnings("m", MODELS["openai/gpt-4o-mini"], Date.parse(day));
  expect(warn("2026-10-01")).toEqual([]);
  expect(warn("2026-12-25")[0]).toMatch(/to retire on 2027-01-14.*gpt-6-luna/);
  expect(warn("2027-01-14")[0]).toMatch(/retired since/);
});
