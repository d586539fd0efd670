/** The dataset that takes the files dropped on the Run page. */
export const UPLOADS = "uploads";
