"""Trains a tiny model on two yes-or-no tasks under a curriculum, on the CPU. See docs/trl.md.

The model answers with one character and starts at chance. The gates ask for less than chance, so that frontiers
move within a few steps: this shows the wiring, not learning.
"""

import argparse
import random
from pathlib import Path
from typing import Any

from tiny_model import tiny_model
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig

from envcurator import Ticket
from envcurator.trl import CurriculumGRPOTrainer

QUESTIONS = {"parity": "Is the digit sum of {} even? ", "above-five": "Does {} end in a digit above 5? "}

AIDS = {
    "rules": lambda row: "Answer y or n.",
    "parity": {"hint": lambda row: f"The digits sum to {sum(map(int, row['number']))}."},
}


def task(ticket: Ticket) -> dict[str, Any]:
    digits = random.Random(ticket.seed).choices(range(10), k=ticket.params["digits"])
    is_true = sum(digits) % 2 == 0 if ticket.environment == "parity" else digits[-1] > 5
    number = "".join(map(str, digits))
    return {"prompt": QUESTIONS[ticket.environment].format(number), "number": number, "answer": "y" if is_true else "n"}


def correct(completions: list[str], answer: list[str], **_: Any) -> list[float | None]:
    return [float(completion == expected) for completion, expected in zip(completions, answer, strict=True)]


def make_trainer(output: Path, steps: int, **settings: Any) -> CurriculumGRPOTrainer:
    model, tokenizer = tiny_model()
    answers = tokenizer.convert_tokens_to_ids(["y", "n"])
    defaults = {
        "run_name": "TRL example",
        "num_generations": 4,
        "per_device_train_batch_size": 6,
        "max_completion_length": 2,
        "generation_kwargs": {
            "begin_suppress_tokens": [token for token in range(len(tokenizer)) if token not in answers],
            "forced_eos_token_id": tokenizer.eos_token_id,
        },
        "learning_rate": 1e-3,
        "lr_scheduler_type": "constant",
        "save_steps": 4,
        "use_cpu": True,
        "bf16": False,
        "ddp_find_unused_parameters": False,
        "report_to": "none",
    }
    return CurriculumGRPOTrainer(
        model,
        correct,
        args=GRPOConfig(str(output), max_steps=steps, **defaults | settings),
        processing_class=tokenizer,
        curriculum=Path(__file__).with_name("curriculum.json"),
        task=task,
        aids=AIDS,
        applied=lambda row: {"digits": len(row["number"])},
        success_at=1,
        log_dir=output / "log",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True, help="a run here is resumed from its last checkpoint")
    parser.add_argument("--steps", type=int, default=12)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    trainer = make_trainer(options.output, options.steps)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(options.output))
    if trainer.is_world_process_zero():
        print({environment: trainer.curriculum.frontier(environment) for environment in QUESTIONS})
        print(f"Run log: {trainer.curriculum.log_path}")
