// Stands in for a person in a duel: node rule.mjs QUESTIONS_FILE FOLDER_OF_LABELS
import { readFileSync } from "node:fs";
import { join } from "node:path";

const [questionsFile, labels] = process.argv.slice(2);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const rulings = readJson(questionsFile).questions.map(({ id, caseId, options }) => {
  const printed = readJson(join(labels, `${caseId}.truth.json`)).parameters;
  const isRight = (option, other) =>
    option === null
      ? !printed.some(({ name }) => name === other.name)
      : printed.some(({ name, value }) => name === option.name && value === option.value);
  return { id, right: [0, 1].filter((index) => isRight(options[index], options[1 - index])) };
});
console.log(JSON.stringify(rulings));
