import { intersectionOverUnion } from "../src/core/box.ts";
import type { Place } from "../src/core/place.ts";
import { createRandom, type Random } from "../src/core/random.ts";
import { checkRows } from "../src/evals/recognition/locate/check-rows.ts";
import { locate } from "../src/evals/recognition/locate/locate.ts";
import type { ResultRow } from "../src/lab/result-row.ts";
import { PLANTS, type Plant, plant } from "./locate-plants.ts";
import { readSample, type SampleDocument } from "./locate-sample.ts";
import { inTemporaryDirectory } from "./measure.ts";

/** The rules were written against seed 1, and then measured on this one. */
const REPORTED_SEED = "2";
const LEAST_OVERLAP = 0.5;
const LEAST_READ_SHARE = 0.8;
/** Doubts of the value, the name or the sense of a row score no more than this. */
const GRAVE = 0.5;

type Outcome = "right" | "loose" | "wrong row" | "no box";

/** Right: it overlaps its own true box by half, and no other row's better. An invented row has none. */
export function judge(
  place: Place | null | undefined,
  own: ResultRow | undefined,
  truth: readonly ResultRow[],
): Outcome {
  if (!place) return "no box";
  const overlap = ({ page, bbox }: ResultRow): number =>
    bbox && page === place.page ? intersectionOverUnion(bbox, place.box) : 0;
  if (!own || overlap(own) === 0 || truth.some((other) => overlap(other) > overlap(own)))
    return "wrong row";
  return overlap(own) >= LEAST_OVERLAP ? "right" : "loose";
}

/** Whether OCR's words hold most of the true values, and most words of the true names, anywhere. */
export function isReadable({ truth, pages }: SampleDocument): boolean {
  const fold = (text: string): string => text.toLowerCase().replace(/\s/g, "");
  const text = fold(pages.flatMap((page) => page?.words.map((word) => word.text) ?? []).join(""));
  const isMostlyRead = (wanted: readonly string[]): boolean =>
    wanted.filter((one) => text.includes(fold(one))).length >= LEAST_READ_SHARE * wanted.length;
  return (
    isMostlyRead(truth.map(({ value }) => value ?? "")) &&
    isMostlyRead(truth.flatMap(({ name }) => name.split(" ")))
  );
}

/** The rows as a pipeline gives them, with no trace of their boxes. */
export function asPredicted({ truth }: SampleDocument): ResultRow[] {
  return truth.map(({ name, value, unit, range, flag, page, date }) => ({
    name,
    value,
    unit,
    range,
    flag,
    page,
    date,
  }));
}

function share<Item>(items: readonly Item[], counts: (item: Item) => boolean): string {
  return `${((100 * items.filter(counts).length) / items.length).toFixed(1)}%`;
}

function printPlaces(what: string, outcomes: readonly Outcome[]): void {
  const kinds: readonly Outcome[] = ["right", "loose", "no box", "wrong row"];
  const shares = kinds.map((kind) => `${kind} ${share(outcomes, (outcome) => outcome === kind)}`);
  console.log(`  locate, ${what} (${outcomes.length}): ${shares.join(", ")}`);
}

function printChecks(what: string, scores: readonly number[]): void {
  const [any, grave] = [
    share(scores, (score) => score < 1),
    share(scores, (score) => score <= GRAVE),
  ];
  console.log(`  printed, ${what} (${scores.length}): below 1 ${any}, at most ${GRAVE} ${grave}`);
}

function outcomesOf(document: SampleDocument, rows: readonly ResultRow[]): Outcome[] {
  const { truth, pages } = document;
  const places = locate(
    rows,
    pages.map((page) => page?.words),
  );
  return places.map((place, index) => judge(place, truth[index], truth));
}

function measurePlant(documents: readonly SampleDocument[], kind: Plant, random: Random): void {
  const [outcomes, scores]: [Outcome[], number[]] = [[], []];
  for (const document of documents) {
    const { rows, planted } = plant(kind, asPredicted(document), random);
    const isPlanted = (_: unknown, index: number): boolean => planted.has(index);
    scores.push(
      ...checkRows(rows, document.pages)
        .filter(isPlanted)
        .map(({ score }) => score),
    );
    outcomes.push(...outcomesOf(document, rows).filter(isPlanted));
  }
  printPlaces(kind, outcomes);
  printChecks(kind, scores);
}

function measure(title: string, documents: readonly SampleDocument[], seed: string): void {
  console.log(`${title}: ${documents.length} reports`);
  const placing = (change: (row: ResultRow) => ResultRow): Outcome[] =>
    documents.flatMap((document) => outcomesOf(document, asPredicted(document).map(change)));
  printPlaces(
    "right rows",
    placing((row) => row),
  );
  printPlaces(
    "no page given",
    placing((row) => ({ ...row, page: null })),
  );
  const checks = documents.flatMap((document) => checkRows(asPredicted(document), document.pages));
  printChecks(
    "right rows",
    checks.map(({ score }) => score),
  );
  for (const kind of PLANTS) measurePlant(documents, kind, createRandom(seed, kind));
}

/** `locate [SEED] [FOLDER]`. A folder keeps the reports and their words for the next time. */
export async function run([seed = REPORTED_SEED, folder]: string[]): Promise<void> {
  async function measureIn(directory: string): Promise<void> {
    console.log("Targets: right ≥ 97% when digital and ≥ 90% when readable, wrong row ≤ 1%");
    measure("Digital", await readSample(directory, "digital", seed), seed);
    const captured = await readSample(directory, "captured", seed);
    measure("Scans and photos that OCR can read", captured.filter(isReadable), seed);
    measure("All scans and photos", captured, seed);
  }
  await (folder ? measureIn(folder) : inTemporaryDirectory(measureIn));
}
