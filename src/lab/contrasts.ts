/** The alternatives that a text names, such as `ldl`, for each of a list of contrasts. */
export type Stances = readonly (readonly string[])[];

/** Whether both name an alternative of one contrast, and never the same one. */
export function stancesConflict(first: Stances, second: Stances): boolean {
  return first.some((own, contrast) => {
    const others = second[contrast] ?? [];
    return own.length > 0 && others.length > 0 && !own.some((one) => others.includes(one));
  });
}
