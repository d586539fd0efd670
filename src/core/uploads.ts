/** A run needs its documents on disk, so files dropped on the Run page join this dataset. */
export const UPLOADS = "uploads";
