import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { DocumentReference } from "../core/document.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { refuseLargeDocument } from "../core/limits.ts";
import type { Dataset, DatasetCase } from "./dataset.ts";
import { isDirectory, pageImagesIn } from "./document-files.ts";
import { onFile } from "./file-error.ts";
import { FileMemo } from "./file-memo.ts";
import { fileStamp, hashFile, sha256, stampOf } from "./hash.ts";

function filesOf(path: string): string[] {
  return isDirectory(path) ? pageImagesIn(path) : [path];
}

export function sizeOf(files: readonly string[]): number {
  return files.reduce((sum, file) => sum + statSync(file).size, 0);
}

/** Of a document, from those of its files. */
export function joinHashes(hashes: readonly string[]): string {
  return hashes.length === 1 && hashes[0] ? hashes[0] : sha256(hashes.join(""));
}

function hashFiles(path: string, files: readonly string[]): string {
  return onFile("read", path, () => {
    refuseLargeDocument(basename(path), sizeOf(files));
    return joinHashes(files.map(hashFile));
  });
}

/** Refers to a file, or to a folder of page images. Give `knownHash` to skip reading it. */
export function referToDocument(path: string, knownHash?: string): DocumentReference {
  const paths = filesOf(resolve(path));
  if (paths.length === 0) {
    throw new InputError(`The folder ${path} has no images. Put one in it for each page.`);
  }
  return { name: basename(path), paths, hash: knownHash ?? hashFiles(path, paths) };
}

/** Equal for as long as none of the document's files is written. */
export function documentStamp(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return pageImagesIn(path).map(fileStamp).join(",");
  return stats ? stampOf(stats) : "";
}

const knownHashes = new FileMemo<string>();

/** Hashes a document again only once it has been written. */
export function currentDocument(path: string): DocumentReference {
  const hash = knownHashes.get(path, documentStamp(path), () => referToDocument(path).hash);
  return referToDocument(path, hash);
}

/** Compared before hashes, so that a large dataset need not be read. Undefined without a document. */
export function documentSize(source: DatasetCase): number | undefined {
  try {
    if (source.kind === "json" || !source.documentPath) return undefined;
    return sizeOf(filesOf(source.documentPath));
  } catch {
    return undefined;
  }
}

export function casesWithDocument({ cases }: Dataset, document: DocumentReference): DatasetCase[] {
  const size = sizeOf(document.paths);
  return cases.filter((source) => {
    const path = source.kind === "document" && documentSize(source) === size && source.documentPath;
    return path && unlessBroken(() => currentDocument(path).hash) === document.hash;
  });
}
