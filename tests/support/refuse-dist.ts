import { vi } from "vitest";

// The quick tests run without a build, so one that used dist/ could pass on old code.
vi.mock(import("../../src/store/package-files.ts"), async (importOriginal) => {
  const original = await importOriginal();
  return {
    ...original,
    packageFile(path: string) {
      if (!path.startsWith("dist/")) return original.packageFile(path);
      throw new Error(`A quick test asked for ${path}. Take it off the list in vitest.config.ts.`);
    },
  };
});
