interface Benchmark {
  /** Prints each figure beside its target. */
  run(args: string[]): Promise<void>;
}

const BENCHMARKS: Readonly<Record<string, () => Promise<Benchmark>>> = {
  "start-up": () => import("./start-up.ts"),
  runner: () => import("./runner.ts"),
  rescoring: () => import("./rescoring.ts"),
  pairing: () => import("./pairing.ts"),
  editor: () => import("./editor.ts"),
  "html-report": () => import("./html-report.ts"),
  "web-pages": () => import("./web-pages.ts"),
  statistics: () => import("./statistics.ts"),
  settling: () => import("./settling.ts"),
  "duel-verdicts": () => import("./duel-verdicts.ts"),
  "duel-speed": () => import("./duel-speed.ts"),
  gate: () => import("./gate.ts"),
  triage: () => import("./triage.ts"),
  analyses: () => import("./analyses.ts"),
  clinical: () => import("./clinical.ts"),
  generator: () => import("./generator.ts"),
  "long-document": () => import("./long-document.ts"),
  local: () => import("./local.ts"),
  layouts: () => import("./layouts.ts"),
  locate: () => import("./locate.ts"),
};

// Node reads these certificates at every start, which would flatter each ratio to a baseline.
delete process.env.NODE_EXTRA_CA_CERTS;

// `npm run bench` runs them all, and `npm run bench -- NAME ARGS…` one.
const [chosen, ...args] = process.argv.slice(2);
const selected = Object.entries(BENCHMARKS).filter(([name]) => !chosen || name === chosen);
if (selected.length === 0) {
  console.error(
    `There is no benchmark "${chosen}". Choose from ${Object.keys(BENCHMARKS).join(", ")}.`,
  );
  process.exitCode = 2;
}
for (const [name, load] of selected) {
  console.log(`\n== ${name} ==`);
  await (await load()).run(args);
}

export {};
