import { isRecord } from "../../core/canonical-json.ts";
import { InputError } from "../../core/input-error.ts";
import type { ReplyTarget } from "../../core/reply-fault.ts";
import { shapeOf } from "../../core/shape.ts";
import { findPredictedRows } from "../../datasets/sources/json-tables.ts";
import { mayHoldPrediction, predicts, roleOfKey } from "../../datasets/sources/record-keys.ts";
import type { FieldMapping } from "../../providers/custom/field-mapping.ts";
import { resultRowShape } from "./read-rows.ts";

function rivalry(source: string, field: string, key: string, remedy: string): InputError {
  return new InputError(
    `${source}: "${field}" may be the truth, since "${key}" stands beside it. Say which to score, as in ${remedy}.`,
  );
}

function refuseRivalOfRows(mapping: FieldMapping | undefined, data: unknown, source: string): void {
  const rows = findPredictedRows(data, source, {});
  if (mapping && "value" in mapping) return;
  const key = rows
    .flatMap(({ row }) => Object.keys(row ?? {}))
    .find((each) => roleOfKey(each) === "prediction" || predicts(each, "value"));
  if (key) throw rivalry(source, "value", key, `--field-mapping value=${key}`);
}

function refuseRivalOfFields(target: ReplyTarget, data: unknown, source: string): void {
  const { fields } = shapeOf(target.outputSchema);
  const entries = Object.entries(isRecord(data) ? data : {});
  for (const [field] of entries.filter(([key]) => fields.has(key))) {
    for (const [key, value] of entries.filter(([other]) => !fields.has(other))) {
      if (predicts(key, field))
        throw rivalry(source, field, key, `--field-mapping ${field}=${key}`);
      if (mayHoldPrediction(key) && isRecord(value) && field in value)
        throw rivalry(source, field, key, `--paths output=${key}`);
    }
  }
}

/**
 * Where no key says outright which part of a record is the prediction, a second reading may be the
 * truth. The whole file is refused, because a record whose pipeline failed holds that truth alone.
 */
export function refuseRivalAnswer(
  target: ReplyTarget,
  mapping: FieldMapping | undefined,
  data: unknown,
  source: string,
): void {
  if (resultRowShape(target)) refuseRivalOfRows(mapping, data, source);
  else if (!mapping) refuseRivalOfFields(target, data, source);
}
