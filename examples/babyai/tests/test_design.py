import numpy as np
import pytest

from babyai_study.demonstrations import Demonstrations, demonstrate
from babyai_study.levels import all_levels, family_of, generate
from babyai_study.logs import segments_of
from babyai_study.policy import AID_COLUMNS
from babyai_study.settings import FULL, QUICK, Study, StudyError
from babyai_study.split import hold_out
from babyai_study.stages import claim_folder
from babyai_study.training import share_out
from babyai_study.world import World


def test_families_are_held_out_whole_and_leave_six_levels_a_pick():
    levels = all_levels()
    splits = {tuple(hold_out(levels, 16, 72, seed)) for seed in range(30)}
    assert len(splits) > 25
    for held in splits:
        pool = set(levels) - set(held)
        assert len(held) >= 16
        assert len(pool) >= 72
        assert not set(map(family_of, held)) & set(map(family_of, pool))


def test_shares_sum_to_the_budget():
    assert share_out(100, [1, 3]) == [25, 75]
    assert sorted(share_out(100, [1, 1, 1])) == [33, 33, 34]


def test_segments_count_messages():
    steps = [["walk"], ["walk"], ["switch", "lift"], [], ["lift"]]
    spans = [tuple(segment.values()) for segment in segments_of(steps, 1, 2)]
    assert spans == [(1, 3, "walk"), (5, 5, "switch"), (5, 5, "lift"), (9, 9, "lift")]


def test_the_rules_name_the_steps_of_a_locked_door():
    shown = demonstrate(World(generate("BabyAI-UnlockPickup-v1", 0)), labelled=True)
    handling = [names for action, names in zip(shown.actions, shown.abilities, strict=True) if action >= 3]
    assert handling == [["pick_up_key"], ["unlock_door"], ["free_hands"], ["pick_up_target"]]


def test_training_data_holds_only_the_aids_asked_for(tmp_path):
    data = Demonstrations(tmp_path, 50)
    for aids in (["state"], [], ["state", "hint"]):
        drawn = data.draw(np.random.default_rng(0), "BabyAI-GoToObj-v0", 20, aids=aids)
        assert [aid for aid, columns in AID_COLUMNS.items() if drawn[:, columns].any()] == aids


def test_a_folder_of_another_size_is_refused(tmp_path):
    claim_folder(Study(QUICK, tmp_path, ()))
    claim_folder(Study(QUICK, tmp_path, ()))
    with pytest.raises(StudyError, match="another size"):
        claim_folder(Study(FULL, tmp_path, ()))
