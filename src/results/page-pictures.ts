import type { DocumentReference } from "../core/document.ts";
import { drain } from "../core/drain.ts";
import { messageOf } from "../core/input-error.ts";
import { formatMegabytes } from "../core/limits.ts";
import { describeDocument } from "../documents/describe-document.ts";
import { renderPage } from "../documents/render-page.ts";
import { type PagePicture, type Pictures, pictureKey } from "../report/html/report-data.ts";
import { rankDocuments } from "../report/weak-spots.ts";
import { count, listSome } from "../report/wording.ts";
import { referToDocument } from "../store/document-reference.ts";
import type { LoadedRuns } from "./load-report.ts";

/** Small print is still legible at this size. */
const PAGE = { maxEdge: 1600, maxBytes: 250_000 };
/** A file much larger than this is slow to open and hard to send. */
const MOST_BYTES = 64 * 1024 * 1024;
const DOCUMENTS_AT_ONCE = 4;

interface Wanted {
  readonly key: string;
  readonly caseId: string;
  readonly inputHash: string | null;
  readonly path: string | undefined;
}

function worstFirst({ definition, runs, scorer }: LoadedRuns): Wanted[] {
  const ranks = new Map(rankDocuments(definition, runs).map(({ caseId }, rank) => [caseId, rank]));
  const wanted = new Map<string, Wanted>();
  for (const { run, cases } of runs) {
    for (const scored of cases) {
      const [key, { caseId, inputHash }] = [pictureKey(scored), scored];
      const source = scorer.currentTruth(run.datasetPath).sourceOf(caseId);
      const path = source?.kind === "document" ? source.documentPath : undefined;
      if (!wanted.get(key)?.path) wanted.set(key, { key, caseId, inputHash, path });
    }
  }
  const rankOf = ({ caseId }: Wanted): number => ranks.get(caseId) ?? ranks.size;
  return [...wanted.values()].sort((first, second) => rankOf(first) - rankOf(second));
}

async function drawPage(document: DocumentReference, page: number): Promise<PagePicture> {
  const { bytes, mediaType, width, height } = await renderPage(document, page, PAGE);
  return {
    url: `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`,
    width,
    height,
  };
}

/** The worst documents come first, so that it is the best which go without when room runs out. */
export async function collectPictures(
  loaded: LoadedRuns,
  mostBytes = MOST_BYTES,
): Promise<{ pictures: Record<string, Pictures>; warnings: string[] }> {
  const noRoom = { reason: `The file holds at most ${formatMegabytes(mostBytes)} of pages.` };
  let room = mostBytes;

  async function draw({ path, inputHash }: Wanted): Promise<Pictures> {
    if (!path) return { reason: "The document is not in the dataset." };
    if (room <= 0) return noRoom;
    const document = referToDocument(path);
    if (inputHash !== null && document.hash !== inputHash) {
      return { reason: "The document has changed since the run." };
    }
    const pages: PagePicture[] = [];
    for (const index of (await describeDocument(document)).pages.keys()) {
      const page = await drawPage(document, index + 1);
      room -= page.url.length;
      if (room < 0) return noRoom;
      pages.push(page);
    }
    return pages;
  }

  const wanted = worstFirst(loaded);
  const pictures: Record<string, Pictures> = {};
  const jobs = wanted.map((next) => async () => {
    pictures[next.key] = await draw(next).catch((error) => ({ reason: messageOf(error) }));
  });
  await drain(jobs.values(), DOCUMENTS_AT_ONCE);

  const leftOut = wanted.flatMap(({ key, caseId }) => {
    const drawn = pictures[key];
    return drawn && "reason" in drawn ? [{ caseId, reason: drawn.reason }] : [];
  });
  const [first] = leftOut;
  const ids = listSome(leftOut.map(({ caseId }) => caseId));
  const warnings = first
    ? [
        `The report has no pages for ${count(leftOut.length, "case")} (${ids}). ${first.caseId}: ${first.reason}`,
      ]
    : [];
  return { pictures, warnings };
}
