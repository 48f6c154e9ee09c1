"""The collector on distilgpt2, against cosines of the whole gradients."""

import itertools
import math
import re
import subprocess

import pytest
import torch
from conftest import ROOT
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM, AutoTokenizer

from envcurator.gradients import GradientCollector

NAME = "distilbert/distilgpt2"
TEXTS = {
    "sums": "12 + 30 = 42. 7 + 8 = 15. 21 + 21 = 42.",
    "more-sums": "12 + 30 = 42. 7 + 8 = 15. 19 + 4 = 23.",
    "maze": "You are in a corridor. Turn left, open the red door and take the key.",
    "code": "def area(width, height):\n    return width * height",
    "anti-sums": "12 + 30 = 42. 7 + 8 = 15. 9 + 9 = 18.",
}


def dot(first, second):
    chunks = (
        pair for a, b in zip(first, second, strict=True) for pair in zip(a.split(2**20), b.split(2**20), strict=True)
    )
    return sum(float(a.double() @ b.double()) for a, b in chunks)


@pytest.fixture(scope="module", params=["all", "lora"])
def collected(request, tmp_path_factory):
    torch.manual_seed(0)
    model, tokenizer = AutoModelForCausalLM.from_pretrained(NAME), AutoTokenizer.from_pretrained(NAME)
    if request.param == "lora":
        model = get_peft_model(model, LoraConfig(r=8, target_modules=["c_attn"], fan_in_fan_out=True))
    model.eval()
    path = tmp_path_factory.mktemp("sketches") / "gradients.safetensors"
    patterns = "*lora_*" if request.param == "lora" else "*"
    collector = GradientCollector(model, path, model_name=NAME, checkpoint="main", loss="lm", parameters=patterns)

    def backward(environment):
        ids = tokenizer(TEXTS[environment], return_tensors="pt").input_ids
        (model(ids, labels=ids).loss * (-1 if environment.startswith("anti") else 1)).backward()

    exact = {}
    for environment in TEXTS:
        model.zero_grad()
        backward(environment)
        collector.add(environment)
        exact[environment] = [p.grad.flatten() for p in model.parameters() if p.requires_grad]
    model.zero_grad()
    backward("maze")
    backward("code")
    collector.add("maze-and-code")
    collector.save()
    return path, exact


def test_cosines_and_norms_are_within_the_stated_error(collected):
    path, exact = collected
    sketches = {name: rows[0].double() for name, rows in load_file(path).items()}
    norms = {name: math.sqrt(dot(gradient, gradient)) for name, gradient in exact.items()}
    cosines, errors = [], []
    for a, b in itertools.combinations(TEXTS, 2):
        cosines.append(dot(exact[a], exact[b]) / norms[a] / norms[b])
        errors.append(float(torch.cosine_similarity(sketches[a], sketches[b], dim=0)) - cosines[-1])
    rms, worst = math.sqrt(sum(error**2 for error in errors) / len(errors)), max(map(abs, errors))
    print(f"\ncosines {min(cosines):.2f} to {max(cosines):.2f}, RMS error {rms:.4f}, worst {worst:.4f}")
    assert min(cosines) < -0.3 < 0.3 < max(cosines)
    assert rms < 1.5 / math.sqrt(8192)
    assert worst < 3 / math.sqrt(8192)
    for name, norm in norms.items():
        assert float(sketches[name].norm()) == pytest.approx(norm, rel=3 / math.sqrt(8192))


def test_the_sketch_of_two_batches_is_the_sum_of_theirs(collected):
    sketches = load_file(collected[0])
    both = sketches["maze-and-code"]
    assert (both - sketches["maze"] - sketches["code"]).norm() < 1e-5 * both.norm()


def test_the_command_line_selects_around_a_collected_conflict(collected):
    """The two candidates tie but for their gradients, and the tie goes to the one whose loss is negated."""
    path = collected[0]
    profiles = path.with_name("profiles.csv")
    profiles.write_text("environment,ability,frequency\nsums,add,1\nanti-sums,carry,1\nmore-sums,carry,1\n")

    def envcurator(*arguments):
        command = ["npx", "--no", "tsx", "lib/cli/main.ts", *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    assert re.search(r"Gradient vectors +6", envcurator("inspect", path))
    select = ["select", profiles, "--pin", "sums", "--budget", "2", "--list", "--gradients", path]
    assert envcurator(*select, "--weights", "1,0,0").split() == ["sums", "anti-sums"]
    assert envcurator(*select, "--weights", "1,0,1").split() == ["sums", "more-sums"]
