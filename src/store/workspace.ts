import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Prompt } from "../core/prompt.ts";
import type { Registry } from "../core/registry.ts";
import type { Environment } from "../core/strategy.ts";

export interface WorkspaceFolder {
  /** Absolute. */
  readonly directory: string;
}

/** A folder of datasets and results, with the evals, settings and keys that apply to it. */
export interface Workspace extends WorkspaceFolder {
  readonly registry: Registry;
  /** Follows `.env`: it is a new object once that file has changed. */
  readonly environment: Environment;
  /** The top-level sections of `recbench.config.ts`. Each is validated by the code that uses it. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Prompts kept elsewhere, by the scheme of their reference, as in `langfuse:NAME`. */
  readonly promptSources: Readonly<Record<string, (reference: string) => Promise<Prompt>>>;
}

export function dotEnvPath(workspace: WorkspaceFolder): string {
  return join(workspace.directory, ".env");
}

export function datasetsDirectory(workspace: WorkspaceFolder, ...parts: string[]): string {
  return join(workspace.directory, "datasets", ...parts);
}

export function resultsDirectory(workspace: WorkspaceFolder, ...parts: string[]): string {
  return join(workspace.directory, "results", ...parts);
}

export function cacheDirectory(workspace: WorkspaceFolder, ...parts: string[]): string {
  return join(workspace.directory, ".cache", ...parts);
}

/** The words that were read from the pages of the document with this hash. */
export function wordsDirectory(workspace: WorkspaceFolder, documentHash: string): string {
  return cacheDirectory(workspace, "words", documentHash);
}

export function routeTo(workspace: WorkspaceFolder, path: string): string {
  return relative(workspace.directory, path).split(sep).join("/");
}

/** Relative inside the workspace, so that it can be moved, cloned or opened on another system. */
export function toStoredPath(workspace: WorkspaceFolder, path: string): string {
  const route = routeTo(workspace, path);
  return route.split("/")[0] === ".." || isAbsolute(route) ? path : route;
}

export function fromStoredPath(workspace: WorkspaceFolder, storedPath: string): string {
  return resolve(workspace.directory, storedPath);
}
