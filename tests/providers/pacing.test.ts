import { expect, test } from "vitest";
import { Pace, paced } from "../../src/providers/http/pacing.ts";
import { failureOfReply } from "../../src/providers/http/reply-failure.ts";
import { readSample } from "../support/read-sample.ts";
import { startEveryStandIn } from "../support/stand-ins/every-stand-in.ts";

test("no minute holds 200 requests, however eager the jobs are", () => {
  const pace = new Pace(200);
  const times: number[] = [];
  for (let now = 0; now < 300_000; ) {
    const waitMs = pace.book(now);
    if (waitMs === 0) times.push(now);
    now += Math.ceil(waitMs);
  }
  const counts = times.map(
    (start) => times.filter((time) => time >= start && time <= start + 60_000).length,
  );
  expect(Math.max(...counts)).toBeLessThan(200);
  expect(times.length).toBeGreaterThan(5 * 140);
});

test("a 429 with no hint holds every request for a minute, until it is cancelled", async () => {
  const pace = new Pace(200);
  const sender = { label: "Datalab", keySource: "KEY", timeoutSeconds: 1 };
  const reply = { status: 429, headers: {}, text: '{"detail":"Rate limit exceeded"}' };
  const service = paced(
    { ...sender, send: () => Promise.reject(failureOfReply(reply, sender)) },
    pace,
    () => {},
  );
  const controller = new AbortController();
  const request = { url: "", signal: controller.signal };
  const before = performance.now();
  await expect(service.send(request)).rejects.toMatchObject({ retryable: true });
  expect(pace.book(before)).toBeGreaterThanOrEqual(60_000);
  const held = service.send(request);
  controller.abort(new Error("Cancelled"));
  await expect(held).rejects.toThrow("Cancelled");
});

const THROTTLED = { status: 429, headers: { "retry-after-ms": "600" }, body: {} };
const chunks = { blocks: [] };

test.each([
  ["a submit is left out of", [THROTTLED], true],
  ["the last poll is left out of", [undefined, undefined, THROTTLED], true],
  ["a poll of a running job stays in", [undefined, THROTTLED], false],
  [
    "a poll within the job's runtime stays in",
    [undefined, THROTTLED, { body: { status: "complete", runtime: 99, chunks } }],
    false,
  ],
])("the wait for %s Datalab's latency", async (_, faults, isLeftOut) => {
  const services = await startEveryStandIn();
  services.datalab.faults.push(...faults);
  const { stages } = await readSample("ocr-ids:ocr=datalab", services);
  const { startedAt, durationMs } = stages[0]!;
  expect(services.datalab.jobs).toHaveLength(1);
  if (isLeftOut) expect(Date.now() - startedAt - durationMs).toBeGreaterThan(500);
  else expect(durationMs).toBeGreaterThan(600);
});
