import { type Command, InvalidArgumentError, Option } from "commander";
import { SELECTION_FORMAT, type SelectionFile } from "@/lib/contracts/selection-file";
import { baseName } from "@/lib/core/importers/repeats";
import { trustWarnings } from "@/lib/core/profiles/trust";
import { UNEDITED_VOCABULARY } from "@/lib/core/profiles/vocabulary";
import { METHOD_VERSION, runSelection } from "@/lib/core/selection/aes";
import { buildCandidates, candidateFrequencies } from "@/lib/core/selection/candidates";
import { resolveConstraints } from "@/lib/core/selection/constraints";
import { picksAsCsv, picksAsList } from "@/lib/core/selection/export";
import { DEFAULT_SELECTION_SETTINGS, NO_GRADIENTS, selectionSettingsSchema } from "@/lib/core/selection/settings";
import { addReadOptions, collect, parseNumber } from "./arguments";
import { printJson, remark } from "./output";
import { chooseGradients, type InputFlags, joinSources, readSources } from "./select-inputs";
import { printSelection, remarkOnInputs } from "./select-report";
import { applyFlags, readSavedSettings, type SettingFlags } from "./select-settings";

interface SelectFlags extends InputFlags, SettingFlags {
  settings?: string;
  json?: boolean;
  csv?: boolean;
  list?: boolean;
}

const EXAMPLES = `
Examples:
  envcurator select trajectories.jsonl --gradients cosines.csv --holdout holdout.txt
  envcurator select skills.csv --levels --budget 5 --pin alfworld --json
  envcurator select tasks.csv --map environment=long_task --map ability=task_category
  envcurator select trajectories.jsonl cosines.csv --settings exported-selection.json`;

function parseWeights(text: string): number[] {
  const parts = text.split(",");
  if (parts.length !== 3)
    throw new InvalidArgumentError("Give three numbers: coverage, redundancy and conflict, as in 1,0.5,1.");
  return parts.map(parseNumber);
}

export function registerSelect(program: Command): void {
  const command = program
    .command("select")
    .description("pick a subset of environments from files, with no server")
    .argument("<file...>", "labelled trajectories, profile tables, transitions, a catalog; or folders of them")
    .optionsGroup("Inputs:")
    .option("--gradients <file>", "a cosine table, or vectors as safetensors, .npy or .npz")
    .option("--gradient-ids <file>", "the environment of each row of an .npy or .npz, one id a line")
    .option("--holdout <file>", "environments that must not affect the selection, one id a line", collect)
    .option("--confirm-holdout", "accept held-out ids that the files have no data for")
    .option("--settings <file>", "start from an exported selection, or a JSON object of settings")
    .optionsGroup("Method:")
    .addOption(
      new Option("--method <name>", "manual scores the pins alone (default: aes)").choices(
        selectionSettingsSchema.shape.method.unwrap().options,
      ),
    )
    .option("--budget <k>", "pick this many (default: stop once every core ability is covered)", parseNumber)
    .option("--weights <w1,w2,w3>", "of coverage, redundancy and conflict (default: 1,1,1)", parseWeights)
    .option("--pin <id>", "take this environment first; repeatable", collect)
    .option("--ban <id>", "never take this environment; repeatable", collect)
    .option("--seed <n>", "recorded with the result; AES draws nothing (default: 0)", parseNumber)
    .option("--core <share>", "an ability this frequent is core (default: 0.5)", parseNumber)
    .option("--min-frequency <share>", "rarer abilities and transitions are dropped (default: 0.1)", parseNumber)
    .option("--model <name>", "count only this model's trajectories; repeatable", collect)
    .option("--outcome <name>", "count only success, failure, truncated, unscored or undecided; repeatable", collect);
  addReadOptions(command)
    .option("--skip-unreadable", "use the rest of a log that has unreadable lines")
    .optionsGroup("Output:")
    .option("--json", "print everything as JSON")
    .addOption(new Option("--csv", "print the picks as CSV").conflicts("json"))
    .addOption(new Option("--list", "print the picked ids, one a line").conflicts(["json", "csv"]))
    .addHelpText("after", EXAMPLES)
    .action(select);
}

async function select(paths: string[], flags: SelectFlags): Promise<void> {
  const saved = flags.settings ? await readSavedSettings(flags.settings) : null;
  const asked = applyFlags(saved?.settings ?? DEFAULT_SELECTION_SETTINGS, flags);
  const started = performance.now();
  const sources = await readSources(paths, flags, saved);
  const parsed = performance.now();

  const pool = joinSources(sources, flags, saved);
  const gradientSet = chooseGradients(pool, flags, asked.gradientSet);
  const settings = {
    ...resolveConstraints(pool, asked),
    gradientSet: gradientSet ? baseName(gradientSet.source.file) : NO_GRADIENTS,
  };
  const frequencies = candidateFrequencies(pool, settings.profile, UNEDITED_VOCABULARY);
  const candidates = buildCandidates(frequencies, settings.profile, gradientSet);
  const selection: SelectionFile = {
    format: SELECTION_FORMAT,
    version: 1,
    ...runSelection(candidates, settings),
    methodVersion: METHOD_VERSION,
    settings,
    fingerprint: candidates.fingerprint(),
    heldOut: pool.heldOutIds,
  };
  selection.warnings.push(...trustWarnings(pool.environments, frequencies, settings.profile));
  const seconds = { read: (parsed - started) / 1000, select: (performance.now() - parsed) / 1000 };

  if (saved?.exported) remarkOnInputs(selection, saved.exported);
  if (flags.json) printJson({ ...selection, seconds });
  else if (flags.csv || flags.list) {
    for (const warning of selection.warnings) remark(warning);
    process.stdout.write(flags.csv ? picksAsCsv(selection) : picksAsList(selection));
  } else printSelection(selection);
}
