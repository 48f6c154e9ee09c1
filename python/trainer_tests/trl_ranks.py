"""The example's trainer, run in two processes by test_trl_ranks.py. It dies after the step given, if any."""

import json
import os
import signal
import sys
from pathlib import Path

from train import make_trainer
from transformers import TrainerCallback
from transformers.trainer_utils import get_last_checkpoint

output, last_step = Path(sys.argv[1]), int(sys.argv[2])
output.mkdir(exist_ok=True)
trainer = make_trainer(output, 10, disable_tqdm=True)
scored, correct = [], trainer.reward_funcs[0]


def recording(prompts, ticket, **columns):
    rewards = correct(**columns)
    scored.extend(zip([each.id for each in ticket], prompts, rewards, strict=True))
    return rewards


class Crash(TrainerCallback):
    def on_step_end(self, args, state, control, **_):
        if state.global_step == last_step:
            os.kill(os.getpid(), signal.SIGKILL)


trainer.reward_funcs[0] = recording
trainer.add_callback(Crash())
trainer.train(resume_from_checkpoint=get_last_checkpoint(output))
result = {"state": trainer.curriculum.state_dict(), "scored": scored}
(output / f"rank-{trainer.args.process_index}.json").write_text(json.dumps(result))
trainer.accelerator.wait_for_everyone()
