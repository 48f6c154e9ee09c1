import { memoryFile } from "@/lib/core/importers/input-file";
import { readInputs } from "@/lib/core/importers/read-inputs";
import { describeProblem } from "@/lib/core/problem";

export async function readOne(content, options = {}, name = "t.csv") {
  const [reading] = await readInputs([memoryFile(name, content)], () => options);
  return { ...reading, errors: reading.problems.map(describeProblem).join("\n") };
}
