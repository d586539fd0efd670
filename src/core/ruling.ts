import { z } from "zod";

/** A row, or a whole small answer, as a label would state it. */
export const readingSchema = z.json().refine((reading) => reading !== null, "give a row");

export type Reading = NonNullable<unknown>;

/** Null stands for no row: that side has none. */
export type Options = readonly [Reading | null, Reading | null];

const findingShape = {
  /** The indexes of the options that are right. None means that the print says something else. */
  right: z.array(z.literal([0, 1], "give 0 or 1")).default([]),
  /** What it says instead. */
  truth: readingSchema.optional(),
  unreadable: z.boolean().optional(),
};

/** What a person or a script says to a question. */
export const answerSchema = z
  .strictObject({ id: z.string(), ...findingShape, right: findingShape.right.unwrap().optional() })
  .refine(({ right, unreadable }) => right || unreadable, {
    error: 'give "right", which is [] if neither option is',
  })
  .refine(
    ({ right, truth, unreadable }) => [right?.length, truth, unreadable].filter(Boolean).length < 2,
    {
      error: 'give only one of a right option, "truth" and "unreadable"',
    },
  );

export type Answer = z.input<typeof answerSchema>;

/** A fact about a document. It names no run, so that it serves every later duel. */
export const rulingSchema = z.object({
  eval: z.string(),
  /** The hash of the document, or of the JSON input. */
  document: z.string(),
  question: z.string(),
  options: z.tuple([readingSchema.nullable(), readingSchema.nullable()]),
  /** How many more times the side that has the row gives it. */
  copy: z.number().int().min(0).default(0),
  ...findingShape,
  by: z.string(),
  at: z.iso.datetime(),
});

export interface Ruling extends Omit<z.infer<typeof rulingSchema>, "options" | "truth"> {
  readonly options: Options;
  readonly truth?: Reading | undefined;
}
