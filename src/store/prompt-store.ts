import { existsSync, readdirSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { z } from "zod";
import { isRecord } from "../core/canonical-json.ts";
import { InputError, messageOf } from "../core/input-error.ts";
import type { Prompt, PromptChoice } from "../core/prompt.ts";
import { REMEDIES } from "../core/remedies.ts";
import { validate } from "../core/validation.ts";
import { isSafeName, requireSafeName } from "./dataset-writer.ts";
import { isDirectory } from "./document-files.ts";
import { sha256 } from "./hash.ts";
import { packageFile } from "./package-files.ts";
import { readTextFile } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";
import { writeFile } from "./write-file.ts";

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;

type PromptIdentity = Pick<Prompt, "reference" | "name" | "source">;

async function parseFrontMatter(text: string, reference: string): Promise<Prompt["config"]> {
  const { parse } = await import("yaml");
  try {
    const config: unknown = parse(text);
    return isRecord(config) ? config : {};
  } catch (error) {
    throw new InputError(
      `The front matter of the prompt "${reference}" is not valid YAML: ${messageOf(error)}`,
    );
  }
}

async function toPrompt(identity: PromptIdentity, content: string): Promise<Prompt> {
  // A checkout with Windows line ends must give the same version.
  const whole = content.replace(/\r\n?/g, "\n").trim();
  const [head = "", frontMatter] = FRONT_MATTER.exec(whole) ?? [];
  const text = whole.slice(head.length).trim();
  if (text === "") throw new InputError(`The prompt "${identity.reference}" is empty. Write one.`);
  const config = frontMatter ? await parseFrontMatter(frontMatter, identity.reference) : {};
  return { ...identity, version: sha256(whole).slice(0, 12), text, config };
}

function configuredPrompts({ settings }: Workspace): Record<string, string> {
  const schema = z.record(z.string(), z.string());
  return validate(schema, settings.prompts ?? {}, 'recbench.config.ts, "prompts"');
}

/** In order of precedence, so that a workspace's file overrides the built-in one. */
function promptFolders({ directory }: Workspace): [Prompt["source"], string][] {
  return [
    ["workspace", join(directory, "prompts")],
    ["built-in", packageFile("prompts")],
  ];
}

export function listPromptNames(workspace: Workspace): string[] {
  const files = promptFolders(workspace)
    .flatMap(([, folder]) => (isDirectory(folder) ? readdirSync(folder) : []))
    .filter((file) => extname(file) === ".md")
    .map((file) => basename(file, ".md"));
  return [...new Set([...Object.keys(configuredPrompts(workspace)), ...files])].sort();
}

/** A named prompt as it is written, front matter included. */
export function readNamedPrompt(
  workspace: Workspace,
  name: string,
): { source: Prompt["source"]; content: string } {
  const configured = new Map(Object.entries(configuredPrompts(workspace))).get(name);
  if (configured !== undefined) return { source: "config", content: configured };
  for (const [source, folder] of isSafeName(name) ? promptFolders(workspace) : []) {
    const path = join(folder, `${name}.md`);
    if (existsSync(path)) return { source, content: readTextFile(path) };
  }
  throw new InputError(
    `There is no prompt "${name}". Choose from ${listPromptNames(workspace).join(", ")}${REMEDIES.choosePrompt}`,
  );
}

/** By name. A prompt that cannot be read has no version, and says why when it is chosen. */
export async function listPromptVersions(
  workspace: Workspace,
): Promise<Record<string, string | null>> {
  const entries = listPromptNames(workspace).map(async (name) => {
    const prompt = await resolvePrompt(workspace, { prompt: name }).catch(() => undefined);
    return [name, prompt?.version ?? null] as const;
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** `beforeWriting` may throw, and nothing comes between it and the write. */
export async function saveNamedPrompt(
  workspace: Workspace,
  name: string,
  content: string,
  beforeWriting?: () => void,
): Promise<Prompt> {
  const path = join(workspace.directory, "prompts", `${requireSafeName(name, "prompt")}.md`);
  if (Object.hasOwn(configuredPrompts(workspace), name)) {
    throw new InputError(`The prompt "${name}" is set in recbench.config.ts. Choose another name.`);
  }
  const prompt = await toPrompt({ reference: name, name, source: "workspace" }, content);
  beforeWriting?.();
  writeFile(path, content);
  return prompt;
}

export async function resolvePrompt(workspace: Workspace, choice: PromptChoice): Promise<Prompt> {
  if (choice.promptText !== undefined) {
    return toPrompt({ reference: "inline", name: "inline", source: "inline" }, choice.promptText);
  }
  const reference = choice.prompt;
  if (reference.startsWith("file:")) {
    const given = reference.slice("file:".length);
    const path = existsSync(given) ? given : resolve(workspace.directory, given);
    const name = basename(path, extname(path));
    return toPrompt({ reference, name, source: "file" }, readTextFile(path));
  }
  const remote = Object.entries(workspace.promptSources).find(([scheme]) =>
    reference.startsWith(`${scheme}:`),
  );
  if (remote) return remote[1](reference);
  const { source, content } = readNamedPrompt(workspace, reference);
  return toPrompt({ reference, name: reference, source }, content);
}
