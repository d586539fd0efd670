import { join } from "node:path";

/** Those of Debian and Ubuntu, of Fedora, Arch and Alpine, of Homebrew and of MacPorts. */
const UNIX_FOLDERS = [
  "/usr/share/tesseract-ocr/5/tessdata",
  "/usr/share/tesseract-ocr/4.00/tessdata",
  "/usr/share/tesseract/tessdata",
  "/usr/share/tessdata",
  "/usr/local/share/tessdata",
  "/opt/homebrew/share/tessdata",
  "/opt/local/share/tessdata",
];

/** Where the machine may keep Tesseract's data. The first that has a language counts. */
export function tessdataFolders(): string[] {
  const { TESSDATA_PREFIX, CONDA_PREFIX, PROGRAMFILES } = process.env;
  return [
    // Before Tesseract 4, the variable named the folder above.
    ...(TESSDATA_PREFIX ? [TESSDATA_PREFIX, join(TESSDATA_PREFIX, "tessdata")] : []),
    ...(CONDA_PREFIX ? [join(CONDA_PREFIX, "share/tessdata")] : []),
    ...(PROGRAMFILES ? [join(PROGRAMFILES, "Tesseract-OCR/tessdata")] : UNIX_FOLDERS),
  ];
}
