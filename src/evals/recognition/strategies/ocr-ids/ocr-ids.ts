import { z } from "zod";
import { unionOfBoxes } from "../../../../core/box.ts";
import { readDate } from "../../../../lab/read-date.ts";
import type { ResultRow } from "../../../../lab/result-row.ts";
import { excerpt } from "../../../../providers/reply-text.ts";
import { rowsOf } from "../shapes/model-row.ts";
import { defineOcrShape } from "../shapes/ocr-shape.ts";
import { boxesOf, copyText, numberBlocks, type Piece } from "./numbered-blocks.ts";

const MOST_IDS_IN_A_FIELD = 200;
const MOST_IDS_SHOWN = 5;
const DATE_ORDERS = ["day-first", "month-first"] as const;

type DateOrder = (typeof DATE_ORDERS)[number];

function fields<Ids>(ids: Ids): Record<"name" | "value" | "unit" | "range" | "flag" | "date", Ids> {
  return { name: ids, value: ids, unit: ids, range: ids, flag: ids, date: ids };
}

const idsSchema = z.preprocess(
  (ids) => (Array.isArray(ids) ? ids : (ids ?? "") === "" ? [] : [ids]),
  z.array(z.coerce.string()).max(MOST_IDS_IN_A_FIELD),
);

const replySchema = z.object({
  dateOrder: z.enum(DATE_ORDERS).catch("day-first"),
  parameters: rowsOf(z.object(fields(idsSchema))),
});

type Reply = z.infer<typeof replySchema>;

/** A model may point to a whole cell, time and all. Its word on the order holds for any separator. */
function dayOf(copied: string, order: DateOrder): string | undefined {
  return readDate(copied, order === "day-first" ? "dmy" : "mdy").date;
}

function copyRow(
  ids: Reply["parameters"][number],
  dateOrder: DateOrder,
  resolve: (ids: readonly string[]) => Piece[],
): ResultRow[] {
  const [name, value] = [resolve(ids.name), resolve(ids.value)];
  const [unit, range, flag] = [resolve(ids.unit), resolve(ids.range), resolve(ids.flag)];
  const date = copyText(resolve(ids.date));
  const page = value[0]?.cell.page;
  if (name.length === 0 || page === undefined) return [];
  const placed = [...name, ...value, ...unit, ...range, ...flag].filter(
    ({ cell }) => cell.page === page,
  );
  return [
    {
      name: copyText(name),
      value: copyText(value),
      unit: copyText(unit) || undefined,
      range: copyText(range) || undefined,
      flag: copyText(flag) || undefined,
      page,
      date: dayOf(date, dateOrder),
      bbox: unionOfBoxes(placed.flatMap(boxesOf)),
    },
  ];
}

export const ocrIds = defineOcrShape({
  id: "ocr-ids",
  description: "OCR blocks to a model that answers with their ids, so it cannot invent a value",
  // The ids are no enum: a page's worth would be past Cerebras's limit on a schema's size.
  askedSchema: z.object({
    dateOrder: z.enum(DATE_ORDERS),
    parameters: z.array(z.object(fields(z.array(z.string())))),
  }),
  replySchema,
  charactersPerPage: 8_000,
  outputTokensPerPage: 1_200,
  present(pages) {
    const { listing, find } = numberBlocks(pages);
    return {
      text: listing,
      toResults({ parameters, dateOrder }) {
        const unknownIds: string[] = [];
        function resolve(ids: readonly string[]): Piece[] {
          return [...new Set(ids)].flatMap((id) => {
            const piece = find(id);
            if (!piece) unknownIds.push(id);
            return piece ?? [];
          });
        }
        return {
          parameters: parameters.flatMap((row) => copyRow(row, dateOrder, resolve)),
          unknownIds,
        };
      },
    };
  },
  finish({ unknownIds, ...results }, context) {
    const dropped = z.array(z.string()).default([]).parse(unknownIds);
    if (dropped.length > 0) {
      const examples = excerpt(dropped.slice(0, MOST_IDS_SHOWN).join(", "));
      context.warn(
        `Dropped ${dropped.length} of the model's ids, which name no block: ${examples}.`,
      );
    }
    return { ...results, unknownIdCount: dropped.length };
  },
});
