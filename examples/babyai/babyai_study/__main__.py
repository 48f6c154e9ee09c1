import argparse
import os
import shlex
import sys
from pathlib import Path

from . import stages
from .product import api, envcurator
from .publish import publish
from .settings import FULL, QUICK, Study, StudyError

EXAMPLE = Path(__file__).resolve().parents[1]
CHECKOUT_COMMAND = shlex.join(["node", str(EXAMPLE.parents[1] / "bin" / "envcurator.js")])
SPLITS = {"final": 14, "development": 6}
QUICK_SPLITS = 2


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m babyai_study",
        description="Profile, select, train and measure on BabyAI. Run it again to resume.",
    )
    parser.add_argument("--quick", action="store_true", help="a minute's check of every stage, on the small levels")
    parser.add_argument("--development", action="store_true", help="try the variants, on splits of their own")
    parser.add_argument("--splits", type=count, help="default: 14, or 6 in development, or 2 when quick")
    parser.add_argument("--workers", type=count, default=2, help="processes, each on one core (default: 2)")
    parser.add_argument("--out", type=Path, help="default: output/full or output/quick in the example's folder")
    parser.add_argument("--server", help="load the results into this dashboard; its token is ENVCURATOR_TOKEN")
    parser.add_argument(
        "--envcurator",
        default=os.environ.get("ENVCURATOR_COMMAND") or CHECKOUT_COMMAND,
        metavar="COMMAND",
        help="default: ENVCURATOR_COMMAND, or this checkout's",
    )
    return parser.parse_args()


def main() -> None:
    options = parse()
    kind, phase = "quick" if options.quick else "full", "development" if options.development else "final"
    folder = (options.out or EXAMPLE / "output" / kind).resolve()
    study = Study(QUICK if options.quick else FULL, folder, tuple(shlex.split(options.envcurator)), phase)
    # Both are checked now, not after the training.
    envcurator(study, "--version")
    if options.server:
        api(options.server, "GET", "/pools")
    stages.claim_folder(study)
    levels = stages.collect(study, options.workers)
    splits = options.splits or (QUICK_SPLITS if options.quick else SPLITS[phase])
    results = stages.train(study, levels, splits, options.workers)
    print(f"\n{envcurator(study, 'results', results)}\nThe runs are in {results}")
    if options.server:
        name = f"BabyAI study ({kind}{', development' if options.development else ''})"
        print(f"The experiment is at {publish(study, results, options.server, name)}")


if __name__ == "__main__":
    try:
        main()
    except StudyError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command resumes.")
