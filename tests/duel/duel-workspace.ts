import { openWorkspace } from "../../src/project/open-workspace.ts";
import { importPredictions } from "../../src/runner/import-predictions.ts";
import { cliIn } from "../support/cli-in-process.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";

export const row = (name: string, value: string, more = {}) => ({
  name,
  value,
  unit: "mmol/l",
  range: "3.5 - 5.1",
  ...more,
});

export const [POTASSIUM, CALCIUM, GLUCOSE, UREA] = [
  row("Potassium", "4.1"),
  row("Calcium", "4.2"),
  row("Glucose", "4.3"),
  row("Urea", "4.4"),
];
export const TRUTH = [POTASSIUM, CALCIUM, GLUCOSE, UREA];
export const withPotassium = (value: string) => [{ ...POTASSIUM, value }, ...TRUTH.slice(1)];

/** A case's rows in each run. Null is a failure. */
type Readings = Record<string, object[] | null>;

/** The dataset `day` of unlabelled documents, and a stored run for each name. */
export async function duelWorkspace(cases: Record<string, Readings>, files = {}) {
  const documents = Object.keys(cases).map((id) => [`datasets/day/${id}.pdf`, id]);
  const directory = temporaryDirectory({ ...Object.fromEntries(documents), ...files });
  const workspace = await openWorkspace(directory);
  async function store(name: string, rowsOf: (id: string) => object[] | null) {
    const records = Object.keys(cases).map((caseId) => {
      const parameters = rowsOf(caseId);
      return parameters ? { caseId, output: { parameters } } : { caseId, error: "it crashed" };
    });
    writeFiles(directory, { [`${name}.json`]: records });
    const predictions = `${directory}/${name}.json`;
    await importPredictions(workspace, {
      dataset: "day",
      predictions,
      name,
      includeUnlabelled: true,
    });
  }
  for (const name of Object.keys(Object.values(cases)[0]))
    await store(name, (id) => cases[id][name]);
  return { directory, workspace, store, cli: cliIn(directory) };
}

export function many(count: number, readings: (index: number) => Readings) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`case-${index}`, readings(index)]),
  );
}

/** What someone who sees `TRUTH` in print would say. */
export function truthfully(questions) {
  const isPrinted = (option) => TRUTH.some(({ name }) => name === option?.name);
  const isRight = (option, other) =>
    option
      ? TRUTH.some(({ name, value }) => name === option.name && value === option.value)
      : !isPrinted(other);
  return questions.map(({ id, options }) => ({
    id,
    right: [0, 1].filter((index) => isRight(options[index], options[1 - index])),
  }));
}
