import { isRecord } from "../../core/canonical-json.ts";
import type { Reading } from "../../core/ruling.ts";
import type { Question } from "./find-differences.ts";
import type { Finding } from "./find-ruling.ts";
import type { Standing } from "./lineup.ts";
import type { Referee } from "./referee.ts";

/** Where a ruling does not say what is printed, the row is kept and the disputed fields are empty. */
function settledReading({ options, fields }: Question, { truth }: Finding): Reading | null {
  if (truth !== undefined) return truth;
  const disputed = fields.length > 0 ? fields.filter((field) => field !== "name") : ["value"];
  const blanks = Object.fromEntries(disputed.map((field) => [field, null]));
  return { ...(options[0] ?? options[1]), ...blanks };
}

function withPlace(reading: Reading, row: unknown): Reading {
  const { page, bbox } = isRecord(row) ? row : {};
  const stated = Object.entries({ ...reading, page, bbox });
  return Object.fromEntries(
    stated.filter(([key, value]) => key === "value" || (value ?? null) !== null),
  );
}

/** The agreed rows and the ruled ones. Undefined unless rulings answer all of its questions. */
export function draftOf(
  referee: Referee,
  { document, findings, isLabelled, open }: Standing,
): unknown {
  if (isLabelled || open.length > 0) return undefined;
  if (!referee.hasRows) return findings[0]?.truth ?? undefined;
  const { sides, questions } = document;
  const ruled = questions.flatMap((question, place) => {
    const finding = findings[place];
    const reading = finding && settledReading(question, finding);
    if (!reading) return [];
    const [inA, inB] = question.indexes;
    const isFromB = inA === undefined || (inB !== undefined && !finding.isRight[0]);
    const row = isFromB ? sides[1].rows[inB ?? -1] : sides[0].rows[inA];
    return { reading: withPlace(reading, row), order: inA ?? (inB ?? 0) - 0.5 };
  });
  const agreed = sides[0].rows.flatMap((row, order) =>
    questions.some(({ indexes }) => indexes[0] === order)
      ? []
      : { reading: withPlace(referee.readingOf(row), row), order },
  );
  const rows = [...agreed, ...ruled].sort((first, second) => first.order - second.order);
  return referee.labelOf(rows.map(({ reading }) => reading));
}
