import { TRAINERS } from "../curriculum-design/design";
import { formatMegabytes } from "../limits";

export const EXPORT_TARGETS = ["schedule", ...TRAINERS] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];

/** Stated in docs/trainer-exports.md. */
export const EXPORT_LIMITS = {
  groups: 200_000,
  /** Phases times environments. */
  timetableCells: 100_000,
  taskBytes: 100_000_000,
  taskRows: 500_000,
  columns: 200,
  nesting: 64,
  outputBytes: 250_000_000,
} as const;

export const TOO_MANY_BYTES = `Task files can hold at most ${formatMegabytes(EXPORT_LIMITS.taskBytes)} in all, unpacked.`;

export const DEFAULT_GROUPS = 10_000;

export interface TargetFacts {
  label: string;
  /** The version whose source the form was checked against. */
  version: string;
  checked: string;
  rows: "none" | "optional" | "required";
  needs: string[];
  loses: string[];
}

const GATES = "Gates become a fixed timetable: stages advance on time, whether or not the agent has learnt them.";
const TRACKING = "Nothing reports to the dashboard, so the run has no page.";
const NO_AIDS = "Aids are not applied. The harness axis is dropped, and each scale ladder is climbed once.";
const ROW_STAGES =
  "Aids and scale parameters are not applied to task rows. Stages choose among rows by their harness and scale columns.";
const RANDOM_MIX = "The trainer draws environments at random, so the mix follows the weights only on average.";
const ONE_SCALE = "An environment has one scale in each phase: the scale window replays no smaller ones.";

export const TARGETS: Record<ExportTarget, TargetFacts> = {
  schedule: {
    label: "Stage schedule",
    version: "any trainer; format envcurator.schedule, version 1",
    checked: "No trainer reads this form by itself.",
    rows: "none",
    needs: ["Your own code applies each stage's aids and parameters, and keeps count of groups across a resume."],
    loses: [GATES, TRACKING],
  },
  "reasoning-gym": {
    label: "reasoning-gym",
    version: "reasoning-gym 0.1.25",
    checked: "The tests read it with reasoning-gym itself.",
    rows: "none",
    needs: [
      "Each trainer id is a dataset name, and each scale is that dataset's config. Unknown keys fail on loading.",
      "Read the phases in order, with no shuffle.",
    ],
    loses: [GATES, NO_AIDS, ONE_SCALE, RANDOM_MIX, TRACKING],
  },
  verl: {
    label: "verl",
    version: "verl 0.10.0.dev, commit 1dda039 of 2026-08-22",
    checked: "The tests read it with datasets, as verl does. The flags were checked against verl's source, not run.",
    rows: "required",
    needs: [
      "Task rows with a prompt (a list of messages) and reward_model.ground_truth.",
      "data.shuffle=false, or the order is lost. trainer.total_epochs=1, or the curriculum starts again.",
      "data.filter_overlong_prompts=false, or dropped rows change the mix. Remove long prompts before exporting.",
      "A number of groups that data.train_batch_size divides: verl drops a last, partial batch.",
    ],
    loses: [GATES, ROW_STAGES, TRACKING],
  },
  "prime-rl": {
    label: "prime-rl",
    version: "prime-rl 0.8.0, commit 559b447 of 2026-08-21",
    checked: "Checked against prime-rl's source, and parsed as TOML in the tests. prime-rl has not run it.",
    rows: "none",
    needs: [
      "Each trainer id is a taskset id, and each scale's keys are fields of that taskset's config.",
      "A phase file replaces every source in your rl.toml. Add your env.agent settings to its sources.",
      "Each phase resumes the last with a larger --max-steps, so use a constant learning rate.",
      "orchestrator.train.filter_zero_advantages is on by default, and thins environments that always pass or fail.",
    ],
    loses: [GATES, `${NO_AIDS} prime-rl's own "harness" is the agent program.`, ONE_SCALE, RANDOM_MIX, TRACKING],
  },
  "nemo-gym": {
    label: "NeMo Gym",
    version: "NeMo Gym 0.5.1, commit 07d6b0d of 2026-08-22, trained with NeMo RL",
    checked: "Checked against NeMo Gym's source, and read with datasets as NeMo RL does. Neither has run it.",
    rows: "required",
    needs: [
      "Task rows with responses_create_params. A row with no agent_ref gets its environment's trainer id.",
      "data.shuffle=false, or the order is lost. grpo.max_num_epochs=1, or the curriculum starts again.",
      "The config of every agent in env.nemo_gym.config_paths.",
    ],
    loses: [GATES, ROW_STAGES, TRACKING],
  },
  trl: {
    label: "TRL",
    version: "TRL 1.21.0, GRPOTrainer",
    checked: "The tests read it with datasets. The options were checked against TRL's source.",
    rows: "optional",
    needs: [
      "shuffle_dataset=False, or the order is lost. num_train_epochs=1, or the curriculum starts again.",
      "Without task rows, an environment_factory whose reset() applies each row's params (JSON text), aids and seed.",
    ],
    loses: [GATES, ROW_STAGES, TRACKING],
  },
};
