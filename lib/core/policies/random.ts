import type { Policy } from "../environments/rollout";
import { choicesOf } from "./choices";

export const randomPolicy: Policy = async (episode, random) => {
  const choices = choicesOf(episode);
  return { action: choices[Math.floor(random() * choices.length)]! };
};
