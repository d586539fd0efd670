import { type Command, Option } from "commander";
import { DEFAULT_HELD_OUT_SHARE } from "../../core/sides.ts";
import type { Bind, CommandDefinition } from "../action.ts";
import {
  addCallFlags,
  addCaseFlags,
  addChangeFlags,
  numberFrom,
  oneOf,
  repeatable,
  wholeNumberFrom,
} from "../flags.ts";

const DATASET = "a name under datasets/, or a folder";
const OWN_DATASET = "a name under datasets/";
const EVAL_FOUND = "the job that the cases are for (default: the one that they fit)";

function defineImport(dataset: Command, bind: Bind): void {
  const command = dataset
    .command("import")
    .description("bring in labels from CSV, TSV, xlsx, JSON, JSON Lines or Langfuse-style items")
    .argument("<name>", "the dataset to make or add to")
    .argument("<files...>", "files of labels, or folders of them")
    .option("--eval <id>", "the job to make cases for (default: recognition)")
    .option("--documents <dir>", "copy the labelled documents from this folder")
    .option("--allow-missing", "write labels whose document is not found")
    .option("--dry-run", "only show what was recognised")
    .option("-y, --yes", "do not ask before writing")
    .option("--force", "replace labels and documents that the dataset already has")
    .optionsGroup("Reading the files:")
    .option("--encoding <name>", "of text files, such as windows-1250 (default: detected)")
    .option(
      "--field-mapping <mapping>",
      "where the fields are: name=Test,value=C, file:PATH, or a name in the config",
    )
    .addOption(oneOf("--decimal-mark <mark>", "settles a bound such as 1,200", [".", ","]))
    .addOption(oneOf("--date-order <order>", "settles a date such as 01/02/2024", ["dmy", "mdy"]))
    .optionsGroup("Describing the cases, where the files do not:")
    .option("--language <code>", "such as de")
    .addOption(
      oneOf("--kind <kind>", "how the documents were captured", ["digital", "scan", "photo"]),
    )
    .option("--tag <tag>", "repeat it for several", repeatable)
    .option("--labelled-by <who>", "who made the labels")
    .option(
      "--keep-metadata <key>",
      "keep this key although it may identify a person; repeat it for several",
      repeatable,
    )
    .option("--draft", "mark the labels as drafts to review");
  bind(command, async () => (await import("../actions/dataset-import.ts")).importDataset);
}

function defineLocate(dataset: Command, bind: Bind): void {
  const locate = dataset
    .command("locate")
    .description("find the labels' rows on their pages, and give a box to each that has none")
    .argument("<dataset>", DATASET)
    .option("--dry-run", "only say what would be located");
  bind(addCaseFlags(locate), async () => (await import("../actions/dataset-locate.ts")).locate);
}

function defineHistory(dataset: Command, bind: Bind): void {
  const history = dataset
    .command("history")
    .description("list the versions of a case's label, and what made each")
    .argument("<dataset>", DATASET)
    .requiredOption("--case <id>", "the case");
  bind(history, async () => (await import("../actions/dataset-history.ts")).history);

  const restore = dataset
    .command("restore")
    .description("go back to an earlier version of a case's label")
    .argument("<dataset>", DATASET)
    .requiredOption("--case <id>", "the case")
    .requiredOption("--to <version>", "its number in the history", wholeNumberFrom(1));
  bind(restore, async () => (await import("../actions/dataset-history.ts")).restore);
}

function defineTags(dataset: Command, bind: Bind): void {
  const tag = dataset
    .command("tag")
    .description("add and remove tags of cases, labelled or not")
    .argument("<dataset>", DATASET)
    .option("--add <tag>", "repeat it for several", repeatable)
    .option("--remove <tag>", "repeat it for several", repeatable)
    .option("--dry-run", "only show what would change")
    .optionsGroup("Choosing the cases:")
    .addOption(new Option("--all", "every case").conflicts(["case", "tag"]));
  bind(addCaseFlags(tag), async () => (await import("../actions/dataset-tags.ts")).tag);

  const split = dataset
    .command("split")
    .description("hold cases out from tuning; run it again to give new cases a side")
    .argument("<dataset>", DATASET)
    .option(
      "--held-out <share>",
      `the share of cases to hold out (default: ${DEFAULT_HELD_OUT_SHARE})`,
      numberFrom(0, 1),
    )
    .option("--seed <n>", "another seed gives another split (default: 1)", wholeNumberFrom(0))
    .option("--fresh", "draw every side again, although that holds out cases you may have seen")
    .option("--undo", "take the split away, and open every case")
    .option("--dry-run", "only show what would change");
  bind(split, async () => (await import("../actions/dataset-tags.ts")).split);
}

function defineChanges(dataset: Command, bind: Bind): void {
  const remove = dataset
    .command("remove")
    .description("remove cases with their labels, label history and cached answers")
    .argument("<dataset>", OWN_DATASET)
    .requiredOption("--case <id>", "the case to remove; repeat it for several", repeatable);
  bind(addChangeFlags(remove), async () => (await import("../actions/change.ts")).datasetRemove);

  const rename = dataset
    .command("rename")
    .description("rename a dataset; its runs follow")
    .argument("<dataset>", OWN_DATASET)
    .argument("<name>", "the new name");
  bind(addChangeFlags(rename), async () => (await import("../actions/change.ts")).datasetRename);

  const deleting = dataset
    .command("delete")
    .description("delete a dataset with its labels and cached answers; its runs stay")
    .argument("<dataset>", OWN_DATASET);
  bind(addChangeFlags(deleting), async () => (await import("../actions/change.ts")).datasetDelete);
}

export const datasetCommands: CommandDefinition = (program, bind) => {
  const dataset = program
    .command("dataset")
    .description(
      "add documents; import, export, check, draft, locate and restore labels; tag and split; remove, rename and delete",
    );
  defineImport(dataset, bind);

  const add = dataset
    .command("add")
    .description("copy in documents that have no labels yet, or whose labels came first")
    .argument("<name>", "the dataset to make or add to")
    .argument("<files...>", "PDFs and images, or folders of them")
    .option("--eval <id>", "the job that a new dataset is for (default: recognition)");
  bind(add, async () => (await import("../actions/dataset-add.ts")).add);

  const exporting = dataset
    .command("export")
    .description("write a dataset as Langfuse-style items or CSV, or masked for sharing")
    .argument("<dataset>", DATASET)
    .addOption(
      oneOf("--format <format>", "(default: by the extension of --out, else jsonl)", [
        "jsonl",
        "json",
        "csv",
      ]),
    )
    .option("--out <file>", "write to this file, not to stdout")
    .option("--prompt-name <name>", "the items' promptName, for cases that name none")
    .option("--mask", "show only the labelled rows, under new ids; --out may then be a folder")
    .option(
      "--keep <area>",
      "with --mask, show PAGE:X,Y,WIDTH,HEIGHT too, in fractions of the page",
      repeatable,
    )
    .option("--force", "replace the file, or an earlier masked folder");
  bind(
    addCaseFlags(exporting),
    async () => (await import("../actions/dataset-export.ts")).exportTo,
  );

  const check = dataset
    .command("check")
    .description("summarise a dataset, and find faults in its labels and documents")
    .argument("<dataset>", DATASET)
    .option("--eval <id>", EVAL_FOUND)
    .option("--strict", "exit with 2 on warnings too");
  bind(check, async () => (await import("../actions/dataset-check.ts")).check);

  const draft = dataset
    .command("draft")
    .description("have a strategy draft the missing labels, for review")
    .argument("<dataset>", DATASET)
    .requiredOption("--strategy <spec>", "ID, or ID:option=value,…")
    .option("--eval <id>", EVAL_FOUND)
    .option("--limit <n>", "only the first n cases that have no labels", wholeNumberFrom(1))
    .option("--concurrency <n>", "cases at a time", wholeNumberFrom(1, 1000))
    .option("--max-cost <usd>", "stop once this much is spent", numberFrom(0))
    .option("--dry-run", "only list the cases, and call nothing");
  bind(
    addCallFlags(addCaseFlags(draft)),
    async () => (await import("../actions/dataset-draft.ts")).draft,
  );

  defineLocate(dataset, bind);
  defineTags(dataset, bind);
  defineHistory(dataset, bind);
  defineChanges(dataset, bind);
};
