import { InputError, messageOf } from "../core/input-error.ts";

const NO_SPACE = "the disk is full. Free some space and try again";
const NO_PERMISSION = "permission was denied. Check its owner and permissions";

const EXPLANATIONS: Readonly<Record<string, string>> = {
  ENOENT: "it does not exist. Check the path",
  ENOTDIR: "part of its path is a file, not a folder. Check the path",
  EISDIR: "it is a folder. Give a file",
  ENOSPC: NO_SPACE,
  EDQUOT: NO_SPACE,
  EFBIG: NO_SPACE,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: "its disk is read-only. Choose another place",
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

type FileAction = "read" | "write" | "delete";

export function fileError(action: FileAction, path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const explanation = EXPLANATIONS[errorCode(error) ?? ""] ?? messageOf(error);
  return new InputError(`Cannot ${action} ${path}: ${explanation}.`, { cause: error });
}

/** Does `work` on a file, and words its failure for the user. */
export function onFile<Result>(action: FileAction, path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw fileError(action, path, error);
  }
}
