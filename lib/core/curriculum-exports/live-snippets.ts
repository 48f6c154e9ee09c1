import { AIDS, type Curriculum } from "../curriculum/curriculum";

export const LIVE_ADAPTERS = ["gymnasium", "reasoning-gym", "trl"] as const;
export type LiveAdapter = (typeof LIVE_ADAPTERS)[number];

/** Code that runs the real schedule, with a line for each aid that the curriculum uses. */
export function liveSnippet({ harness, environments }: Curriculum, adapter: LiveAdapter): string {
  const used = AIDS.filter(
    (aid) => harness.flat().includes(aid) && environments.some(({ aids }) => aids.includes(aid)),
  );
  const aids = (from: string): string => {
    const lines = used.map((aid) => `        "${aid}": ${aid}_text,  # (${from}) -> str\n`);
    return used.length > 0 ? `    aids={\n${lines.join("")}    },\n` : "";
  };
  const snippets = {
    gymnasium: `from envcurator import Curriculum
from envcurator.gymnasium import CurriculumEnv

env = CurriculumEnv(
    Curriculum.load("curriculum.json"),
    make,  # make(environment, params) -> gymnasium.Env
    success=lambda env, reward, info: reward > 0,
${aids("env")})
observation, info = env.reset()
`,
    "reasoning-gym": `from envcurator import Curriculum
from envcurator.reasoning_gym import ReasoningGymTasks

tasks = ReasoningGymTasks(
    Curriculum.load("curriculum.json"),
${aids("entry")})
task = tasks.sample()
tasks.observe(task, answers_to(task.prompt))  # one answer for each rollout
`,
    trl: `from envcurator.trl import CurriculumGRPOTrainer
from trl import GRPOConfig

trainer = CurriculumGRPOTrainer(
    model,
    reward_funcs,
    args=GRPOConfig("out", max_steps=1000),
    curriculum="curriculum.json",
    task=task,  # (ticket) -> {"prompt": ...}
${aids("row")}    success_at=1.0,
)
trainer.train()
`,
  };
  return snippets[adapter];
}
