/**
 * The errors that could change a medical decision, each with the words that explain it. The gate
 * tells a row's reasons apart by these words, so they hold no values and no semicolon.
 */
export const CRITICAL_KINDS = {
  "crosses-range": "lands on the other side of the reference range",
  "power-of-ten": "off by a power of ten",
  comparator: "lost, gained or changed a comparator",
  "other-finding": "the finding was turned into another",
  "other-unit": "the unit means another quantity",
  "misleading-range": "the misread range changes whether the value is in it",
  "other-test": "a result was given to another test",
  "other-specimen": "a result was given to another specimen",
  "other-date": "a result was given to another date",
  "missed-abnormal": "an out-of-range result was missed",
  "invented-abnormal": "an out-of-range result was invented",
} as const;

export type CriticalKind = keyof typeof CRITICAL_KINDS;
