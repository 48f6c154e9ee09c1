import type { Policy } from "../environments/rollout";
import { drawOne } from "../random";
import { choicesOf } from "./choices";

export const randomPolicy: Policy = async (episode, random) => ({ action: drawOne(choicesOf(episode), random) });
