export const SEVERITIES = ["light", "medium", "heavy"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** A fax is made only on request. It is then scanned or photographed lightly. */
export const DAMAGES = [...SEVERITIES, "fax"] as const;

export type Damage = (typeof DAMAGES)[number];
