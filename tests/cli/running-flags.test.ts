import { expect, test } from "vitest";
import { ROWS, toyWorkspace } from "../support/toy-workspace.ts";

const tagged = { tags: ["mine"], parameters: ROWS };

test("run keeps to --case, --tag, --limit, --repeat, --name and --retries, and tells of a retry", async () => {
  const workspace = toyWorkspace(
    { a: {}, b: {}, c: { fail: "transport" }, d: {}, e: {} },
    Object.fromEntries([..."acde"].map((id) => [`datasets/d/${id}.truth.json`, tagged])),
  );
  const chosen = "--case b --case c --case d --case e --tag mine --limit 2";
  const { stderr } = await workspace.cli(
    `run --dataset d --strategy priced ${chosen} --repeat 2 --retries 1 --name trial`,
  );
  expect(workspace.calls().sort().join()).toBe("c.pdf,c.pdf,c.pdf,c.pdf,d.pdf,d.pdf");
  expect(stderr).toMatch(/c, priced: .*It failed: transport.* Attempt 2 of 2 starts in/);
  expect(stderr).toContain("met an outage. Try them again with: recbench run --resume");
  expect((await workspace.json("run --resume trial --dry-run")).total.calls).toBe(2);
});

test("extract keeps to --retries, --timeout, --no-cache and --eval", async () => {
  const { cli, calls } = toyWorkspace({ a: {}, b: { fail: "transport" }, c: { hang: true } });
  const extract = (rest: string) => cli(`extract --strategy cached datasets/d/${rest}`);
  const [, late, other] = await Promise.all([
    extract("b.pdf --retries 1"),
    extract("c.pdf --timeout 0.05"),
    extract("a.pdf --eval nope"),
    extract("a.pdf").then(() => extract("a.pdf --no-cache")),
  ]);
  expect(calls().sort().join()).toBe("a.pdf,a.pdf,b.pdf,b.pdf,c.pdf");
  expect(late.stderr).toContain("time limit of 0.05 s. Raise --timeout");
  expect(other.stderr).toContain('"nope"');
});

test("dataset draft keeps to --case, --limit, --retries, --timeout, --concurrency and --no-cache", async () => {
  const documents = { a: {}, b: { fail: "transport" }, c: { hang: true }, d: {}, e: {} };
  const { cli, calls, json } = toyWorkspace(
    {},
    Object.fromEntries(
      Object.entries(documents).map(([id, more]) => [
        `datasets/d/${id}.pdf`,
        { id, rows: ROWS, ...more },
      ]),
    ),
  );
  await cli("extract --strategy cached datasets/d/d.pdf");
  const chosen = "--case b --case c --case d --case e --limit 3";
  const { drafted, failed } = await json(
    `dataset draft d --strategy cached ${chosen} --retries 1 --timeout 1.5 --concurrency 1 --no-cache`,
  );
  expect(calls().slice(1).join()).toBe("b.pdf,b.pdf,c.pdf,d.pdf");
  expect(drafted).toEqual(["d"]);
  expect(failed[1].message).toContain("time limit of 1.5 s");
});
