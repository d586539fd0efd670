import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { onFile } from "./file-error.ts";

const IMAGE_EXTENSION = /^\.(png|jpe?g|jfif|webp|tiff?|hei[cf])$/i;

/** Extensions only tell documents from stray files. The format is recognised by content. */
export function hasDocumentExtension(name: string): boolean {
  return IMAGE_EXTENSION.test(extname(name)) || extname(name).toLowerCase() === ".pdf";
}

/** What systems and office programs leave behind, such as `.DS_Store` and `._scan.pdf`. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name.startsWith("~$") || name === "__MACOSX";
}

const NUMBERS = /\d+/g;

/** Sorts `page-2` before `page-10`, and alike in every locale. */
export function sortNaturally<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
): Item[] {
  return items
    .map((item) => {
      const name = nameOf(item);
      const padded = name.toLowerCase().replace(NUMBERS, (digits) => digits.padStart(20, "0"));
      return { item, key: `${padded}\0${name}` };
    })
    .sort((first, second) => (first.key < second.key ? -1 : Number(first.key > second.key)))
    .map(({ item }) => item);
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The images of a folder that stands for one document, in page order. */
export function pageImagesIn(directory: string): string[] {
  const images = onFile("read", directory, () => readdirSync(directory)).filter(
    (name) => !isHidden(name) && IMAGE_EXTENSION.test(extname(name)),
  );
  return sortNaturally(images, String).map((name) => join(directory, name));
}
