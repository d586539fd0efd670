import { expect, test } from "vitest";
import { openDuel } from "../../src/project/duel/open-duel.ts";
import {
  duelWorkspace,
  POTASSIUM,
  row,
  TRUTH,
  truthfully,
  withPotassium,
} from "./duel-workspace.ts";

/** The duel of `c` and `d`, once `a` and `b` are ruled on. */
async function laterDuel(readings, answer = truthfully) {
  const { workspace } = await duelWorkspace({ one: readings });
  const first = await openDuel(workspace, ["a", "b"]);
  first.rule(answer(first.questions()), "Ana");
  return openDuel(workspace, ["c", "d"]);
}

test("a ruling on a value does not vouch for the range that both had wrong", async () => {
  const [a, b] = ["41", "4.1"].map((value) => [{ ...POTASSIUM, value, range: "35 - 51" }]);
  const later = await laterDuel({ a, b, c: b, d: [POTASSIUM] });
  expect(later.questions()).toMatchObject([{ fields: ["range"] }]);
});

test("a misreading that is given besides the right row is not held against the other side", async () => {
  const spare = [...TRUTH, row("Potassium", "41")];
  const later = await laterDuel({ a: withPotassium("41"), b: TRUTH, c: spare, d: TRUTH });
  expect(later.verdict()).toMatchObject({ differing: 1, ruled: 0 });
});

test("two wrong readings do not say that their row is printed", async () => {
  const [a, b] = ["555", "556"].map((value) => [...TRUTH, row("Telephone", value)]);
  const later = await laterDuel({ a, b, c: a, d: TRUTH });
  expect(later.verdict()).toMatchObject({ differing: 1, ruled: 0 });
});

test("a ruling on one column of a cumulative report settles no other", async () => {
  const columns = (...values: string[]) => values.map((value) => row("Potassium", value));
  const later = await laterDuel({
    a: columns("41", "5.0"),
    b: columns("4.1", "5.0"),
    c: columns("3.3", "4.1"),
    d: columns("3.3", "5.0"),
  });
  expect(later.verdict()).toMatchObject({ differing: 1, ruled: 0 });
});

test("a garbled row whose typed truth the other side has costs that side nothing", async () => {
  const garbled = [row("#@!", "77", { unit: "", range: "" }), ...TRUTH.slice(1)];
  const { workspace } = await duelWorkspace({ one: { a: garbled, b: TRUTH } });
  const duel = await openDuel(workspace, ["a", "b"]);
  const answers = duel.questions().map(({ id, options }) => {
    const printed = options.findIndex((option) => option?.name === "Potassium");
    return printed < 0 ? { id, right: [], truth: POTASSIUM } : { id, right: [printed] };
  });
  duel.rule(answers, "Ana");
  expect(duel.verdict()).toMatchObject({ differing: 2, difference: 2 / 5 });
});
