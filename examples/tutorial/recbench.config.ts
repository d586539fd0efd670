// A small pipeline to practise on: it reads a PDF's text, and then tidies each value.
import {
  type DocumentReference,
  defineConfig,
  type ResultList,
  type StrategyDefinition,
  z,
} from "recognize-benchmark";

const optionsSchema = z.strictObject({ comma: z.enum(["drop", "keep"]).default("drop") });

const ours: StrategyDefinition<DocumentReference, ResultList, z.infer<typeof optionsSchema>> = {
  id: "ours",
  description: "The text layer, with values tidied",
  family: "custom",
  optionsSchema,
  async prepare({ comma }, setup) {
    const reader = await setup.resolveMember<DocumentReference, ResultList>("local-text");
    // Dropping the comma suits 250,000, and spoils 5,3.
    const tidy = (value: string): string => (comma === "drop" ? value.replace(",", "") : value);
    return {
      async run(document, context) {
        const { parameters } = await reader.run(document, context.member("read"));
        return {
          parameters: parameters.map((row) => ({ ...row, value: row.value && tidy(row.value) })),
        };
      },
    };
  },
};

export default defineConfig({ strategies: [ours] });
