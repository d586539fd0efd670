import { createHash, hash } from "node:crypto";
import { closeSync, openSync, readdirSync, readSync, type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import { canonicalJson } from "../core/canonical-json.ts";
import { withoutLocatedBoxes } from "../core/place.ts";
import { isDirectory, isHidden } from "./document-files.ts";

export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data);
}

export function hashJson(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** Located boxes enter no score, so a label that gains them has not changed for a run. */
export function hashTruth(expectedOutput: unknown): string {
  return hashJson(withoutLocatedBoxes(expectedOutput));
}

const chunk = Buffer.allocUnsafe(1 << 20);

/** Reads in chunks, so that memory does not follow the file's size. */
export function hashFile(path: string): string {
  const digest = createHash("sha256");
  const descriptor = openSync(path, "r");
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      digest.update(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
  return digest.digest("hex");
}

/**
 * Changes whenever the file is written, so that an unchanged file need not be hashed again. The
 * status-change time is in it because, unlike the modification time, no program can set it back.
 */
export function stampOf({ size, ino, ctimeMs }: Stats): string {
  return `${size}:${ino}:${ctimeMs}`;
}

export function fileStamp(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && stampOf(stats);
}

/** Changes when a visible file comes or goes, or one whose name fits `watched` is written. */
export function folderStamp(directory: string, watched = /./): string {
  const names = isDirectory(directory) ? readdirSync(directory) : [];
  const stamps = names
    .filter((name) => !isHidden(name))
    .map((name) => (watched.test(name) ? name + fileStamp(directory + sep + name) : name));
  return sha256(stamps.join("\n"));
}
