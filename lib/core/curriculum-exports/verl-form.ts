import type { Curriculum } from "../curriculum/curriculum";
import type { ExportOptions, Form } from "./export";
import { mixTasks } from "./mix-tasks";
import { type Task, taskError } from "./read-tasks";
import { isRow } from "./values";
import { parquetTable } from "./write-parquet";

const SNIPPET = `# Add your model, validation and algorithm settings.
python3 -m verl.trainer.main_ppo \\
  data.train_files=train.parquet \\
  data.shuffle=false \\
  data.filter_overlong_prompts=false \\
  trainer.total_epochs=1
`;

export function verlForm(curriculum: Curriculum, options: ExportOptions, tasks: readonly Task[]): Form {
  const { order, orderCsv, notes, ...mixed } = mixTasks(curriculum, tasks, options);
  const table = parquetTable(
    order.map(({ task, trainerId }) => {
      const { prompt, reward_model, data_source } = task.row;
      if (!Array.isArray(prompt) || !prompt.every(isRow)) {
        throw taskError(task, 'verl needs "prompt" as a list of messages: [{"role": "user", "content": …}].');
      }
      if (!isRow(reward_model) || !("ground_truth" in reward_model)) {
        throw taskError(task, 'verl needs "reward_model" as an object with a "ground_truth".');
      }
      return { ...task.row, data_source: data_source ?? trainerId };
    }),
  );
  return {
    ...mixed,
    files: () => ({ "train.parquet": table.write(), "order.csv": orderCsv() }),
    snippet: { language: "shell", text: SNIPPET },
    notes: [...notes, ...table.notes],
  };
}
