// Adds rows to a truth file, one save each, and prints the number of rows after each save.
import { dirname } from "node:path";
import { changeLabel } from "../../src/datasets/change-label.ts";
import { openDataset } from "../../src/store/dataset.ts";
import { readRevisedLabel } from "../../src/store/revised-label.ts";

const [path, saves] = process.argv.slice(2);
const dataset = openDataset(dirname(path));
const [source] = dataset.cases;
for (let saved = 0; saved < Number(saves); ) {
  const { label, revision } = readRevisedLabel(source);
  const rows = label.expectedOutput.parameters;
  rows.push({ name: "x".repeat(2000), value: String(process.pid) });
  const outcome = await changeLabel(dataset, {
    source,
    label,
    baseRevision: revision,
    by: "A test",
  });
  if (outcome.kind === "conflict") continue;
  saved++;
  process.stdout.write(`${rows.length}\n`);
}
