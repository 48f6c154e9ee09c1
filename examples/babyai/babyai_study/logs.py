"""Episodes as EnvCurator's labelled trajectories."""

import base64
import io
from dataclasses import dataclass
from typing import Any

from PIL import Image

from .world import ACTIONS, World

TILE = 16


@dataclass
class Episode:
    level: str
    model: str
    number: int
    world: World
    actions: list[int]
    abilities: list[list[str]]
    truncated: bool


def segments_of(abilities: list[list[str]], first: int, stride: int) -> list[dict[str, Any]]:
    """Runs of one ability, as positions among messages in which action i is at first + i * stride."""
    segments: list[dict[str, Any]] = []
    for step, names in enumerate(abilities):
        at = first + step * stride
        for name in names:
            if segments and (segments[-1]["ability"], segments[-1]["end"]) == (name, at - stride):
                segments[-1]["end"] = at
            else:
                segments.append({"start": at, "end": at, "ability": name})
    return segments


def _frame(world: World) -> dict[str, Any]:
    png = io.BytesIO()
    Image.fromarray(world.env.get_frame(tile_size=TILE)).quantize(32, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return {
        "type": "image_url",
        "image_url": {"url": f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"},
    }


def record_of(episode: Episode, frames: bool = False) -> dict[str, Any]:
    world = episode.world
    mission = world.env.mission
    segments = segments_of(episode.abilities, 1, 2 if frames else 1)
    messages: list[dict[str, Any]] = [{"role": "user", "content": mission}]
    if frames:
        world.restart()
        messages[0]["content"] = [{"type": "text", "text": mission}, _frame(world)]
    for action in episode.actions:
        messages.append({"role": "assistant", "content": ACTIONS[action]})
        if frames:
            world.step(action)
            messages.append({"role": "user", "content": [_frame(world)]})
    return {
        "environment": episode.level,
        "id": f"{episode.model}-{episode.number}",
        "model": episode.model,
        "task": mission,
        "success": world.success,
        "reward": round(world.reward, 4),
        "truncated": episode.truncated,
        "abilities": [segment["ability"] for segment in segments],
        "segments": segments,
        "messages": messages,
    }
