/** The web app takes the first free port from this one. */
export const DEFAULT_PORT = 4180;
