/** Windows and macOS do not tell capitals from small letters. */
export function isPromptNameTaken(name: string, names: readonly string[]): boolean {
  const fold = (text: string): string => text.normalize().toLowerCase();
  return names.some((other) => fold(other) === fold(name));
}

/** A free name for an edit of `prompt`: `vision-edited`, then `vision-edited-2`, and so on. */
export function nameForEdit(prompt: string, names: readonly string[]): string {
  const stem = `${prompt.replace(/-edited(-\d+)?$/, "")}-edited`;
  let name = stem;
  for (let edit = 2; isPromptNameTaken(name, names); edit++) name = `${stem}-${edit}`;
  return name;
}
