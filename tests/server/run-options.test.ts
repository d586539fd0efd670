import { expect, test, vi } from "vitest";
import { listRuns } from "../../src/store/run-store.ts";
import { gatedEval } from "../support/gated-eval.ts";
import { serveWorkspace } from "../support/server.ts";

test("only the cases that a request names are run, and an empty list runs none", async () => {
  const { files, options } = gatedEval();
  const { call, workspace } = await serveWorkspace(files, options);
  const body = { eval: "shouting", dataset: "words", strategies: ["capitals"] };
  expect((await call("POST", "/run", { ...body, cases: [] })).status).toBe(400);
  expect((await call("POST", "/run", { ...body, cases: ["quack"] })).status).toBe(400);
  await call("POST", "/run", { ...body, cases: ["quick"] });
  await vi.waitFor(
    () => expect(listRuns(workspace).runs).toMatchObject([{ status: "complete", caseCount: 1 }]),
    { timeout: 30_000 },
  );
});
