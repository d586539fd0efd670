import { expect, test } from "vitest";
import { setUp } from "./support.ts";

test("a score that the config adds later is sent, and sent again when it is edited", async () => {
  const { cli, langfuse, write } = await setUp(["a"]);
  await cli("run --dataset d --strategy vision");
  for (const value of [0.25, 0.75]) {
    const extraScores = `[{ id: "mine", score: () => ${value} }]`;
    write({ "recbench.config.ts": `export default { extraScores: ${extraScores} };` });
    const { code, stderr } = await cli("langfuse push latest");
    expect(code, stderr).toBe(0);
    expect(langfuse.scoresOn(langfuse.roots()[0].traceId).mine).toBe(value);
  }
});
