import { rmSync, statSync } from "node:fs";
import { unlessBroken } from "../core/input-error.ts";
import { type Dataset, openDataset } from "./dataset.ts";
import { sha256 } from "./hash.ts";
import {
  listVersions,
  readVersion,
  type StoredVersion,
  type VersionEntry,
  writeVersion,
} from "./label-history.ts";
import { type LabelSlot, openLabelSlots } from "./label-slot.ts";

const CONTENT_LENGTH = 16;

export type Author = Pick<StoredVersion, "by" | "step">;

export interface NumberedVersion extends StoredVersion {
  readonly number: number;
}

/** The versions of one label, of which the last is the one in its slot. */
export class LabelVersions {
  readonly #directory: string;
  readonly #caseId: string;
  readonly #slot: LabelSlot;

  constructor(datasetDirectory: string, caseId: string, slot: LabelSlot) {
    this.#directory = datasetDirectory;
    this.#caseId = caseId;
    this.#slot = slot;
  }

  /** Oldest first. A damaged file of the history hides no other. */
  all(): NumberedVersion[] {
    const entries = this.#entries();
    return [...entries.flatMap((entry) => read(entry) ?? []), ...this.#unrecorded(entries)];
  }

  /** The bytes of the latest version that says what these do. */
  earlierForm(bytes: Buffer): Buffer | undefined {
    const content = this.#contentOf(bytes);
    return read(this.#entries().findLast((entry) => entry.content === content))?.bytes;
  }

  /** Call it before the slot is written: another program may have put a version there. */
  keepCurrent(): void {
    for (const version of this.#unrecorded(this.#entries())) this.#write(version);
  }

  add(bytes: Buffer, author: Author): void {
    const last = this.#entries().at(-1);
    const continues = last && author.step !== undefined && read(last)?.step === author.step;
    const number = (last?.number ?? 0) + (continues ? 0 : 1);
    this.#write({ number, bytes, ...author, savedAt: new Date().toISOString() });
    if (continues && last.content !== this.#contentOf(bytes)) rmSync(last.path);
  }

  #entries(): VersionEntry[] {
    return listVersions(this.#directory, this.#caseId);
  }

  #unrecorded(entries: readonly VersionEntry[]): NumberedVersion[] {
    const { bytes, path } = this.#slot;
    const last = entries.at(-1);
    if (!bytes || read(last)?.bytes.equals(bytes)) return [];
    const by = last ? "A change outside recbench" : "The first known version";
    return [
      { number: (last?.number ?? 0) + 1, bytes, by, savedAt: statSync(path).mtime.toISOString() },
    ];
  }

  #contentOf(bytes: Buffer): string {
    return (unlessBroken(() => this.#slot.contentOf(bytes)) ?? sha256(bytes)).slice(
      0,
      CONTENT_LENGTH,
    );
  }

  #write({ number, ...version }: NumberedVersion): void {
    writeVersion(
      this.#directory,
      this.#caseId,
      { number, content: this.#contentOf(version.bytes) },
      version,
    );
  }
}

function read(entry: VersionEntry | undefined): NumberedVersion | undefined {
  return entry && unlessBroken(() => ({ ...readVersion(entry), number: entry.number }));
}

/** For a `write` that replaces whole cases at once, documents and all, and not labels alone. */
export function keepingVersions(
  { directory, inputKind }: Pick<Dataset, "directory" | "inputKind">,
  caseIds: readonly string[],
  by: string,
  write: () => void,
): void {
  function forEachLabel(visit: (versions: LabelVersions, bytes: Buffer) => void): void {
    if (caseIds.length === 0) return;
    const wanted = new Set(caseIds);
    const dataset = openDataset(directory, inputKind);
    const slots = openLabelSlots(dataset);
    for (const source of dataset.cases.filter(({ id }) => wanted.has(id))) {
      const slot = slots.of(source);
      if (slot?.bytes) visit(new LabelVersions(directory, source.id, slot), slot.bytes);
    }
  }
  forEachLabel((versions) => versions.keepCurrent());
  write();
  forEachLabel((versions, bytes) => unlessBroken(() => versions.add(bytes, { by })));
}
