import type { z } from "zod";
import type { Box } from "./box.ts";
import type { CaseMetadata } from "./case-metadata.ts";
import type { Comparator, ComparatorOptions } from "./comparator.ts";
import type { DocumentReference, Word } from "./document.ts";
import type { Fault } from "./fault.ts";
import type { Label } from "./label.ts";
import type { MaskedRows, MaskRequest } from "./masking.ts";
import type { PairedRows, Row } from "./paired-rows.ts";
import type { LocatedRows } from "./place.ts";
import type { StrategyDefinition } from "./strategy.ts";
import type { Verdict } from "./verdict.ts";

/** Counts and sums. They must add up over cases, which is how row-weighted totals are made. */
export type Metrics = Readonly<Record<string, number>>;

/** Each from 0 to 1. A score that does not apply to a case is left out. */
export type Scores = Readonly<Record<string, number>>;

export interface ScoreDefinition {
  readonly label: string;
  readonly direction: "higher" | "lower";
  /** What a failed case scores, which must be the worst value. */
  readonly failed: number;
  /** The config added it, so its code is in no cache key and in no HTML report. */
  readonly isExtra?: true;
}

export interface Evaluation {
  readonly metrics: Metrics;
  readonly verdicts: readonly Verdict[];
}

export interface EvaluateOptions<Input = unknown> extends Comparator {
  /** The case's input. Undefined when it is a document, which scoring never opens. */
  readonly input?: Input | undefined;
}

/** A figure that is reported and never ranked by. Null when nothing could be measured. */
export interface Diagnostic {
  readonly label: string;
  readonly value: number | null;
  readonly format: "count" | "share";
  /** Tables leave it out while it is 0 in every run. */
  readonly hiddenAtZero?: boolean;
}

/** What an eval may add to the analysis of its errors. Each call is about one case. */
export interface ErrorHooks {
  /** Given the faults as any eval's are found, it drops those that count for nothing and explains others. */
  refineFaults?(faults: readonly Fault[], verdicts: readonly Verdict[]): readonly Fault[];
  /** The primary score, were these the verdicts. It tells what mending some of them would gain. */
  scoreVerdicts?(verdicts: readonly Verdict[], comparator: Comparator): number | undefined;
}

/** The pure half of an eval: no files, clock or network, so that the browser can rescore. */
export interface EvalScoring<Input = unknown, Output = unknown, Truth = Output> extends ErrorHooks {
  readonly evalId: string;
  /** Raise it when scoring changes: cached scores are then dropped. */
  readonly version: string;
  readonly description: string;
  /** Documents lie beside `ID.truth.json`; JSON inputs are lines of `cases.jsonl`. */
  readonly inputKind: "document" | "json";
  readonly inputSchema: z.ZodType<Input>;
  readonly outputSchema: z.ZodType<Output>;
  readonly truthSchema: z.ZodType<Truth>;
  readonly scores: Readonly<Record<string, ScoreDefinition>>;
  readonly primaryScore: string;
  readonly comparators?: ComparatorOptions;
  /** Stands in for a failed case's output, so that its rows count as missed. */
  readonly emptyOutput?: Output;
  evaluate(output: Output, truth: Truth, options: EvaluateOptions<Input>): Evaluation;
  metricsToScores(metrics: Metrics, comparator: Comparator): Scores;
  /** From the metrics summed over a run. */
  metricsToDiagnostics?(metrics: Metrics): Readonly<Record<string, Diagnostic>>;
  /** Turns an output into a draft of the truth, where their shapes differ. */
  outputToTruth?(output: Output): Truth;
}

export interface GenerateRequest {
  readonly count: number;
  readonly seed: number;
  /** Empty for every language that the eval knows. */
  readonly languages: readonly string[];
  /** The flags that only some evals understand, such as `kind` or `pages`. */
  readonly options: Readonly<Record<string, unknown>>;
}

export type GeneratedCase = {
  readonly id: string;
  readonly expectedOutput: unknown;
  readonly metadata: CaseMetadata;
} & (
  | { readonly input: unknown }
  /** One file, or the page images of a folder. Extensions have no dot. */
  | { readonly files: readonly { readonly extension: string; readonly bytes: Uint8Array }[] }
);

export interface Finding {
  /** An error makes a score wrong or impossible. A warning may have a good reason. */
  readonly severity: "error" | "warning";
  readonly rule: string;
  readonly message: string;
}

/** A page's words. Undefined where its results may be in a picture, as in a scan. */
export type PageText = readonly Word[] | undefined;

export interface BoxRequest {
  readonly document: DocumentReference;
  readonly page: number;
  readonly box: Box;
  /** The date that the row already has, which chooses among the columns under the box. */
  readonly date?: string | null | undefined;
  readonly signal: AbortSignal;
}

export interface PrintedRequest {
  readonly document: DocumentReference;
  /** A prediction that fits the eval's output schema. */
  readonly output: unknown;
  /** Its cache keeps the pages' words. Without it, they are read afresh and nothing is written. */
  readonly workspaceDirectory?: string | undefined;
  readonly signal: AbortSignal;
}

export interface LocateRequest extends Omit<PrintedRequest, "output"> {
  /** A prediction or a truth. */
  readonly output: unknown;
  /** Keeps to the text layer and the cache. Rows on other pages are then not found. */
  readonly withoutOcr?: boolean | undefined;
  /** Reads one page at a time, which leaves workers free to draw pages. */
  readonly inBackground?: boolean | undefined;
}

/** How well the document bears out one predicted row. */
export interface PrintedCheck {
  /** From 0 to 1, which is a row with no doubts. It ranks rows, and is no probability. */
  readonly score: number;
  readonly doubts: readonly string[];
}

/** What an eval may know of the keys of its labels and replies, beyond their schemas. */
export interface KeyHooks {
  /** The fields that people also call by this key, the likeliest first. */
  readonly fieldsMeantBy?: ((key: string) => readonly string[]) | undefined;
  /** Fields of a label that a prediction may go without, and get no hint for. */
  readonly unscoredFields?: readonly string[] | undefined;
  /** An empty label means that the answer is checked against the input. */
  readonly isHeldToInput?: boolean | undefined;
  /** What a field mapping calls the whole output, where that has no fields of its own. */
  readonly outputName?: string | undefined;
  /** Why nothing in this label is scored, if that is so. */
  findUnscored?(truth: unknown): string | undefined;
  /** Why this reply is no answer, although it may fit the schema. */
  findReplyFault?(reply: Readonly<Record<string, unknown>>): string | undefined;
}

/** What an eval may know of its labels beyond their schema. A truth is given as it is written. */
export interface DatasetHooks extends KeyHooks {
  /** For a truth that is rows on pages. It is asked of every case of a list, so keep it quick. */
  outlineTruth?(truth: unknown): { readonly rows: number; readonly lastPage: number } | undefined;
  /** Before a save: the label as it is to be written, and why a person may not save it so. */
  checkLabel?(label: Label, stored: Label, pageCount?: number): { label: Label; fault?: string };
  /** For `dataset check`. `pages` is undefined when the document cannot be read. */
  lintOnPages?(
    truth: unknown,
    pages: readonly PageText[] | undefined,
  ): { readonly findings: readonly Finding[]; readonly valuesSought?: number };
  /** For the editor: the row under a box that someone drew. */
  readBox?(request: BoxRequest): Promise<Record<string, unknown> | undefined>;
  /** Finds the rows that have no box of their own. If all have one, it opens no document. */
  locateRows?(request: LocateRequest): Promise<LocatedRows>;
  /** For a masked export. It throws an `InputError` for a truth whose rows it cannot place. */
  maskRows?(request: MaskRequest): Promise<MaskedRows>;
  /**
   * One check for each predicted row, in order, from the document and the output alone. A scan is
   * read by OCR the first time. It throws a `CaseFailure` when the document cannot be read.
   */
  checkPrinted?(request: PrintedRequest): Promise<readonly PrintedCheck[]>;
}

/** For an eval whose answers are rows in `parameters`. In any other, a duel rules on whole answers. */
export interface DuelRows {
  /** What a person can rule on, with no page and nothing that could tell the pipeline. */
  readingOf(row: Row): Row;
  /** Each verdict says where its rows are in the two lists. */
  judge(rows: readonly Row[], truth: readonly Row[], comparator: Comparator): readonly Verdict[];
}

/** All that the runner, store, reports, server and Langfuse know of a job. */
export interface BenchmarkEvalDefinition<Input = unknown, Output = unknown, Truth = Output>
  extends EvalScoring<Input, Output, Truth>,
    DatasetHooks {
  readonly strategies: readonly StrategyDefinition<Input, Output, unknown>[];
  generate?(request: GenerateRequest): AsyncIterable<GeneratedCase>;
  /** For the config's extra scores. Without it, a case's one verdict pairs truth and output whole. */
  pairRows?(output: Output, truth: Truth, verdicts: readonly Verdict[], input?: Input): PairedRows;
  readonly duelRows?: DuelRows | undefined;
  /** For `dataset check`: what is wrong with a truth that fits the schema. */
  lintTruth?(truth: Truth): readonly string[];
}
