import { InputError } from "../../core/input-error.ts";
import { fieldOfHeading, foldHeading } from "../../lab/headings.ts";
import { ROW_FIELDS } from "../../lab/result-row.ts";
import { textAt, valueAt } from "../../providers/json-path.ts";

const CONTENT = "(output|data|results?|rows|parameters|json|tests|values|labs|items|analytes)";

/** What stored runs call their parts, for `dataset import` and `score` alike. All are folded. */
const TRUTH = new RegExp(
  `^(groundtruth|truth|true(?=.)|expected|gold|golden|goldstandard|gt)(${CONTENT}|labels?)?$`,
);

/** These may hold a truth too, but are too common to be sure of. */
const PERHAPS_TRUTH = new RegExp(
  `^(labels?|labell?ed|references?|annotations?|annotated|targets?|correct|corrected|verified|human|manual|ideal)${CONTENT}?$`,
);

const PREDICTED = "(extracted|extraction|predictions?|predicted|pred|actual|hypothesis)";
const PREDICTION = new RegExp(`^(${PREDICTED}${CONTENT}?|model(output|results?|rows|json))$`);

/** These hold a prediction where they stand beside a truth. */
const PERHAPS_PREDICTION = new RegExp(`^(output|answer|response|model|llm|ai|machine)${CONTENT}?$`);

/** Under these a row or a record may say which reading it belongs to. */
const MARKER_KEYS = ["type", "kind", "source", "role", "origin"];

/** A prediction is looked for under these once no key says so outright. */
const ANSWER_KEYS = ["output", "answer", "response", "result", "results", "data"];

/** The files of a stored run's folder. */
export const RESULTS_FILE = /^raw[-_]results\.jsonl?$/i;

const TIME =
  "(total|case|percase)?(latency|latencies|durations?|elapsed|(elapsed|processing|response|execution|extraction|wall|run)?times?|timings?|percase)";
const TIME_UNIT = "(in)?(ms|millis|milliseconds|s|secs?|seconds)";

/** What a record says of the run that made it, as opposed to its document. */
export const FACT_KEYS = {
  cost: /^((total|estimated)?cost(total)?(in)?(usd|dollars)?|usd)$/,
  totalCost: /^((total|run)cost|costtotal)(in)?(usd|dollars)?$/,
  meanCost: /^((avg|average|mean)cost(usd)?|cost(usd)?per(case|document|doc)(usd)?)$/,
  latency: new RegExp(`^(${TIME}(total)?(${TIME_UNIT})?|(total)?(ms|seconds))$`),
  model: /^(llm|llmmodel|model|modelname|modelid|models|modelsanswered)$/,
  family: /^((strategy|pipeline)?family)$/,
  date: /^(rundate|runat|ranat|startedat|starttime|createdat|timestamp)$/,
  error: /^(error|errormessage|exception)$/,
  repeat: /^(repeat|repetition|trial)$/,
} as const;

export function isGroundTruthKey(key: string): boolean {
  return foldHeading(key) === "groundtruth";
}

export function roleOfKey(key: string): "truth" | "prediction" | undefined {
  const folded = foldHeading(key);
  if (TRUTH.test(folded)) return "truth";
  return PREDICTION.test(folded) ? "prediction" : undefined;
}

export function mayHoldTruth(key: string): boolean {
  return roleOfKey(key) === "truth" || PERHAPS_TRUTH.test(foldHeading(key));
}

export function mayHoldPrediction(key: string): boolean {
  return roleOfKey(key) === "prediction" || PERHAPS_PREDICTION.test(foldHeading(key));
}

/** Whether the key is a prediction of the field, as `predictedCode` is of `code`. */
export function predicts(key: string, field: string): boolean {
  const [folded, ending] = [foldHeading(key), foldHeading(field)];
  return folded.endsWith(ending) && PREDICTION.test(folded.slice(0, -ending.length));
}

/** One list may hold two readings, as when some of its items have `"source": "truth"`. */
export function refuseMarkedTruth(items: readonly unknown[], source: string): void {
  for (const key of MARKER_KEYS) {
    const marks = [...new Set(items.map((item) => textAt(item, key)))];
    const truth = marks.find((mark) => mark && roleOfKey(mark) === "truth");
    if (truth && marks.length > 1) {
      throw new InputError(
        `${source} holds two readings: only some of its entries have "${key}": "${truth}". Save the truth and the predictions as separate files.`,
      );
    }
  }
}

/** Rows with `name` and `value` fit the schema even if their range hides under `reference_range`. */
export function hasForeignKeys(keys: readonly string[]): boolean {
  const fields = keys
    .map(fieldOfHeading)
    .map((field) => (field === "low" || field === "high" ? "range" : field));
  return ROW_FIELDS.some((field) => fields.includes(field) && !keys.includes(field));
}

/** Our own runs keep a JSON case's input in the record's metadata. */
export function inputOf(record: unknown): unknown {
  return valueAt(record, "input") ?? valueAt(record, "metadata.input");
}

export function isAnswerKey(key: string): boolean {
  return roleOfKey(key) === "prediction" || ANSWER_KEYS.includes(foldHeading(key));
}

export function isMetadataKey(key: string): boolean {
  return /^meta(data)?$/i.test(key);
}
