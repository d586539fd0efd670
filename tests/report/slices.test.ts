import { expect, test } from "vitest";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { packRuns } from "../../src/report/html/report-data.ts";
import { loadRuns } from "../../src/results/load-report.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory } from "../support/temporary-directory.ts";
import { POTASSIUM } from "../support/toy-workspace.ts";

test("reports slice by the user's own keys, but by ids and people only on request", async () => {
  const files = [..."abcdefgh"].flatMap((id, place) => {
    const lab = place < 4 ? "Nord" : "Süd";
    const metadata = { lab, serial: `S${place}`, code: id, patientName: `Erika ${place % 2}` };
    return [
      [`datasets/d/${id}.truth.json`, { metadata, parameters: [POTASSIUM] }],
      [`out/${id}.json`, { parameters: lab === "Nord" ? [POTASSIUM] : [] }],
    ];
  });
  const cwd = temporaryDirectory(Object.fromEntries(files));
  const cli = cliIn(cwd);
  await cli("score --dataset d --predictions out");
  const slices = async (flags: string) =>
    (await cli(`report latest --json${flags}`))
      .json()
      .slices.map(({ dimension, value, runs }: any) => [
        dimension,
        value,
        Object.values<any>(runs)[0].mean,
      ]);
  expect(await slices("")).toEqual([
    ["lab", "Nord", 1],
    ["lab", "Süd", 0],
  ]);
  expect(await slices(" --slice patientName")).toContainEqual(["patientName", "Erika 0", 0.5]);
  expect((await cli("report latest --slice labs")).stderr).toContain('"labs" has no effect');

  const { runs } = await loadRuns(await openWorkspace(cwd), ["latest"]);
  expect(JSON.stringify(packRuns(runs, true))).not.toContain("Erika");
  expect(JSON.stringify(packRuns(runs, true, ["patientName"]))).toContain("Erika");
});
