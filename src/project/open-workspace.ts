import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "dotenv";
import { InputError } from "../core/input-error.ts";
import type { Environment } from "../core/strategy.ts";
import { isDirectory } from "../store/document-files.ts";
import { FileMemo } from "../store/file-memo.ts";
import { fileStamp } from "../store/hash.ts";
import { readTextFile } from "../store/text-file.ts";
import { dotEnvPath, type Workspace } from "../store/workspace.ts";
import { buildRegistry } from "./build-registry.ts";
import type { RecbenchConfig } from "./config.ts";
import { loadConfig } from "./load-config.ts";

export interface OpenOptions {
  /** Used in place of the workspace's `recbench.config.ts`. */
  readonly config?: RecbenchConfig;
  /** Laid over the process's variables. */
  readonly environment?: Environment;
}

export function workspaceDirectory(given?: string): string {
  return resolve(given ?? (process.env.RECBENCH_WORKSPACE || "."));
}

function readDotEnv(path: string): Environment {
  if (!existsSync(path) || isDirectory(path)) return {};
  return parse(readTextFile(path));
}

/** Gives `overrides` over the file, which it reads again whenever that has been written. */
function followDotEnv(path: string, overrides: readonly Environment[]): () => Environment {
  function read(): Environment {
    // CI systems set a secret that is not defined to "", which must not hide the one in `.env`.
    const variables = [readDotEnv(path), ...overrides]
      .flatMap((source) => Object.entries(source))
      .filter(([, value]) => value);
    return Object.fromEntries(variables);
  }
  const known = new FileMemo<Environment>(1);
  return () => known.get(path, fileStamp(path), read);
}

/** `directory` defaults to `RECBENCH_WORKSPACE`, then to the current folder. */
export async function openWorkspace(given?: string, options: OpenOptions = {}): Promise<Workspace> {
  const directory = workspaceDirectory(given);
  if (existsSync(directory) && !isDirectory(directory)) {
    throw new InputError(`The workspace ${directory} is a file. Give a folder.`);
  }
  const overrides = [{ ...process.env }, { ...options.environment }];
  const currentEnvironment = followDotEnv(dotEnvPath({ directory }), overrides);
  const config = options.config ?? (await loadConfig(directory));
  const workspace: Workspace = {
    directory,
    registry: buildRegistry(config),
    get environment() {
      return currentEnvironment();
    },
    settings: config,
    promptSources: {
      langfuse: async (reference) =>
        (await import("../langfuse/prompts.ts")).fetchPrompt(workspace, reference),
    },
  };
  return workspace;
}
