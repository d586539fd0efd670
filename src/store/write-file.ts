import { randomBytes } from "node:crypto";
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, fileError, onFile } from "./file-error.ts";

/** A generator's parts are written as they come, so that the whole is never in memory. */
type Content = string | Uint8Array | Generator<string>;

function writeContent(path: string, content: Content, mode?: number, flush = false): void {
  const parts = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  const descriptor = openSync(path, "w", mode);
  try {
    for (const part of parts) writeFileSync(descriptor, part);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Not `write-file-atomic`, which takes the short write of a filling disk for a whole one. */
function replaceFile(
  path: string,
  content: Content,
  mode: number | undefined,
  flush: boolean,
): void {
  const temporary = join(dirname(path), `.${randomBytes(8).toString("hex")}.tmp`);
  try {
    writeContent(temporary, content, mode, flush);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** A reader sees the old content or the new, never a part, even if this process is killed. */
export function writeFile(path: string, content: Content, flush = true): void {
  onFile("write", path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!existing) mkdirSync(dirname(path), { recursive: true });
    // A device or pipe, such as /dev/stdout, must be written to and never replaced.
    if (existing && !existing.isFile()) writeContent(path, content);
    else replaceFile(existing ? realpathSync(path) : path, content, existing?.mode, flush);
  });
}

export function writeJsonFile(path: string, value: unknown): void {
  writeFile(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** For files that can be made again, where a full or read-only disk must not stop the work. */
export function writeDisposableFile(path: string, content: Content): void {
  try {
    writeFile(path, content, false);
  } catch {
    // The next reader finds nothing and does the work again.
  }
}

/** A file or a whole folder, if it is there. Of a link, only the link goes. */
export function removePath(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (errorCode(error) !== "ENOTDIR") throw fileError("delete", path, error);
  }
}
