import type { Curriculum } from "../curriculum/curriculum";
import type { ExportOptions, Form } from "./export";
import { mixTasks } from "./mix-tasks";
import { type Task, taskError } from "./read-tasks";
import { holdsBytes, isRow, valueText } from "./values";

const SNIPPET = `# In NeMo RL's folder, with train.jsonl and your own grpo.yaml.
uv run python examples/nemo_gym/run_grpo_nemo_gym.py --config grpo.yaml \\
  ++data.train.data_path=train.jsonl \\
  ++data.shuffle=false \\
  ++grpo.max_num_epochs=1
`;

/** NeMo RL parses each line by itself, so rows need no common schema. */
export function nemoGymForm(curriculum: Curriculum, options: ExportOptions, tasks: readonly Task[]): Form {
  const { order, orderCsv, ...mixed } = mixTasks(curriculum, tasks, options);
  const rows = order.map(({ task, trainerId }) => {
    const { responses_create_params, agent_ref = null } = task.row;
    if (!isRow(responses_create_params))
      throw taskError(task, 'NeMo Gym needs "responses_create_params" as an object.');
    if (agent_ref !== null && !(isRow(agent_ref) && typeof agent_ref.name === "string")) {
      throw taskError(task, '"agent_ref" must be an object with a "name". Remove it to use the trainer id.');
    }
    if (holdsBytes(task.row))
      throw taskError(task, "It holds bytes, which JSON Lines cannot. Write them as a data URL.");
    return { ...task.row, agent_ref: { type: "responses_api_agents", name: trainerId, ...agent_ref } };
  });
  return {
    ...mixed,
    files: () => ({ "train.jsonl": rows.map((row) => `${valueText(row)}\n`).join(""), "order.csv": orderCsv() }),
    snippet: { language: "shell", text: SNIPPET },
  };
}
