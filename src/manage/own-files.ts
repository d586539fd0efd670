import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { routeTo, type WorkspaceFolder } from "../store/workspace.ts";

const NOT_SEARCHED = /^(\..*|datasets|node_modules)$/;

function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Searches the user's own files: those at the top of the workspace, one folder down, and of CI. */
export function findOwnFiles(
  workspace: WorkspaceFolder,
  ending: RegExp,
  holds: (text: string) => boolean,
): string[] {
  const below = entriesOf(workspace.directory).flatMap((entry) =>
    entry.isDirectory() && !NOT_SEARCHED.test(entry.name) ? entry.name : [],
  );
  return ["", ...below, join(".github", "workflows")].flatMap((folder) =>
    entriesOf(join(workspace.directory, folder)).flatMap((entry) => {
      const path = join(workspace.directory, folder, entry.name);
      try {
        const isFound =
          entry.isFile() && ending.test(entry.name) && holds(readFileSync(path, "utf8"));
        return isFound ? routeTo(workspace, path) : [];
      } catch {
        // The search only advises, and must not stop a removal.
        return [];
      }
    }),
  );
}
