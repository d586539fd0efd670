import { isSameFileName } from "./file-name.ts";

export function isPromptNameTaken(name: string, names: readonly string[]): boolean {
  return names.some((other) => isSameFileName(other, name));
}

/** A free name for an edit of `prompt`: `vision-edited`, then `vision-edited-2`, and so on. */
export function nameForEdit(prompt: string, names: readonly string[]): string {
  const stem = `${prompt.replace(/-edited(-\d+)?$/, "")}-edited`;
  let name = stem;
  for (let edit = 2; isPromptNameTaken(name, names); edit++) name = `${stem}-${edit}`;
  return name;
}
