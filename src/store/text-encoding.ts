import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { InputError } from "../core/input-error.ts";

/** These take a tenth of a second to load, and most commands meet nothing but UTF-8. */
const load = createRequire(import.meta.url);
const detector = (): typeof import("jschardet") => load("jschardet");
const iconv = (): typeof import("iconv-lite") => load("iconv-lite");

/** What Windows saves text in. Among all that it knows, the detector misreads most Hungarian lists. */
const ENCODINGS = [
  ...["utf-16", "utf-16-le", "utf-16-be"],
  ...[1250, 1251, 1252, 1253, 1254, 1257].map((page) => `windows-${page}`),
];

const UTF_8 = "utf-8";
const utf8 = new TextDecoder();

/** Only what is not UTF-8 needs detecting. UTF-16 can pass for it, but for its first letter. */
export function detectEncoding(bytes: Uint8Array): string {
  if (isUtf8(bytes) && !bytes.subarray(0, 2).includes(0)) return UTF_8;
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length };
  return detector().chardet.detect(bytes, options).encoding?.toLowerCase() ?? UTF_8;
}

/** Reads text as editors and spreadsheets save it. A byte order mark is dropped. */
export function decodeText(bytes: Uint8Array, encoding = detectEncoding(bytes)): string {
  if (encoding === UTF_8) return utf8.decode(bytes);
  if (iconv().encodingExists(encoding)) return iconv().decode(bytes, encoding);
  throw new InputError(`There is no encoding "${encoding}". Give one such as windows-1250.`);
}
