import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../../core/input-error.ts";
import { RECORD_FILE } from "../../store/dataset-eval.ts";
import { isDirectory } from "../../store/document-files.ts";
import { PSEUDONYM } from "../../store/mask-key.ts";

const MASKED_FILE = new RegExp(
  String.raw`^${PSEUDONYM.source}(\.png|\.truth\.json|[/\\]page-\d+\.png)?$`,
);

/** Where a path leads, although its last parts may not exist yet. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

interface Destination {
  /** Absolute. */
  readonly out: string;
  readonly isFolder: boolean;
  readonly force: boolean | undefined;
}

/**
 * A folder is replaced whole, so that nothing earlier is shared with it. That is safe only where all
 * that it holds is an earlier masked export.
 */
export function checkDestination({ out, isFolder, force }: Destination, source: string): void {
  if (`${realPath(out)}${sep}`.startsWith(`${realPath(source)}${sep}`))
    throw new InputError(
      `${out} is within the dataset that is to be masked. Choose another place.`,
    );
  if (!existsSync(out)) return;
  if (isDirectory(out) !== isFolder)
    throw new InputError(`${out} is ${isFolder ? "a file" : "a folder"}. Choose another name.`);
  const names = isFolder ? readdirSync(out, { recursive: true, encoding: "utf8" }) : undefined;
  const foreign = names?.find((name) => name !== RECORD_FILE && !MASKED_FILE.test(name));
  if (foreign) {
    throw new InputError(
      `${out} holds ${foreign}, which is no part of a masked export and must be neither shared nor lost. Choose a new folder.`,
    );
  }
  if (!force && names?.length !== 0)
    throw new InputError(`${out} already exists. Choose another name, or add --force.`);
}
