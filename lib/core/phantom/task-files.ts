import type { Row } from "@/lib/core/curriculum-exports/values";
import type { Question } from "./questions";

export function taskPrompt(question: string): string {
  return [
    "Answer the question about a fictional world, which has one article for each person.",
    "In each turn, either search or answer.",
    "To search, write <search>query</search>, and you get the 3 articles that match best.",
    "To answer, write <answer>a, b</answer>, listing every correct answer with commas between them.",
    "A description may fit several people. Then answer for each of them, and give a count as one number per person.",
    "You have 10 turns, and a turn with neither tag ends the episode.",
    "",
    `Question: ${question}`,
  ].join("\n");
}

/** A row as verl and Search-R1 read it. */
export function taskRow({ id, split, text, answer, hops, constraints, query }: Question, index: number): Row {
  return {
    data_source: "phantom",
    prompt: [{ role: "user", content: taskPrompt(text) }],
    ability: "fact-reasoning",
    // Search-R1 accepts any one member of `target`, so the whole answer is a single member.
    reward_model: { style: "rule", ground_truth: { target: [answer.join(", ")] } },
    extra_info: {
      split,
      index: BigInt(index),
      id,
      question: text,
      kind: query.kind,
      hops: BigInt(hops),
      constraints: BigInt(constraints),
    },
  };
}

export const REWARD = `"""Set F1 on trimmed, lower-cased answers. For verl: custom_reward_function.path=reward.py"""

import re


def members(text: str) -> set[str]:
    return {member.strip().lower() for member in text.split(",")} - {""}


def compute_score(
    data_source: str, solution_str: str, ground_truth: dict, extra_info: object = None, **_: object
) -> float:
    """solution_str is the response without the prompt, whose example would count as an answer."""
    answers = re.findall(r"<answer>(.*?)</answer>", solution_str, re.DOTALL)
    given = members(answers[-1]) if answers else set()
    right = members(ground_truth["target"][0])
    return 2 * len(given & right) / (len(given) + len(right))
`;
