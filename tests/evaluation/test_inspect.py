import json
import subprocess
import sys

import tiny_model

from pyrnnlu.export.needs import memory_needs
from pyrnnlu.model import Model


def test_the_facts(run, model):
    facts = json.loads(run("inspect", "-m", model, "--json")[1])
    commands = {category["name"]: category["commands"] for category in facts["categories"]}
    assert facts["language"] == "en" and list(commands) == tiny_model.PATHS
    assert [command["name"] for command in commands["clock"]] == ["wake", "stop"]
    assert commands["home"][1]["slots"] == [
        {"name": "name", "type": None, "entity": "device", "required": True},
        {"name": "level", "type": "percent", "entity": None, "required": False},
    ]
    assert commands[""][0]["constants"] == {"object": "current"}
    assert facts["entities"] == [{"name": "device", "open": False}, {"name": "person", "open": True}]
    assert facts["memory"] == memory_needs(Model(model))


def test_sizes_and_work_add_up(run, model):
    facts = json.loads(run("inspect", "-m", model, "--json")[1])
    sizes, packs = facts["sizes"], [category["bytes"] for category in facts["categories"]]
    assert sizes["file"] == model.stat().st_size == Model(model).sections[0].offset + sizes["shared"] + sum(packs)
    assert (sizes["level_1"], sizes["packs"], sizes["largest_pack"]) == (packs[0], sum(packs[1:]), max(packs[1:]))
    assert sizes["shared_parts"].pop("common_words") == 0 < min(sizes["shared_parts"].values())
    square = tiny_model.WIDTH**2
    streaming, backward, slot_head = (9 + 3 + 1) * square, (3 + 3) * square, 3 * tiny_model.WIDTH * 5
    assert facts["multiply_adds"]["word_streaming"] == streaming
    assert facts["multiply_adds"]["word"] == streaming + backward + slot_head


def test_the_text(run, model):
    status, output, _ = run("inspect", "-m", model)
    assert status == 0
    for part in "dim_light(name: device, level: percent)", "lights(area=<speaker area>)", "person (open)", "RAM":
        assert part in output


def test_a_trained_model_says_how_it_was_trained(run, assistant):
    facts = json.loads(run("inspect", "-m", assistant, "--json")[1])
    assert facts["training"]["seed"] == 0 and facts["training"]["recipe"]["ahead"] == facts["tagger"]["ahead"]
    assert "lights(room: room, power=false)" in run("inspect", "-m", assistant)[1]


def test_every_pack_is_checked(run, model):
    content = model.read_bytes()
    for offset in [section.offset for section in Model(model).sections]:
        model.write_bytes(content[:offset] + bytes([content[offset] ^ 1]) + content[offset + 1 :])
        status, output, messages = run("inspect", "-m", model)
        assert (status, output) == (1, "") and "damaged" in messages


def test_no_extra_is_needed(model, data, tmp_path):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['jax', 'optax', 'scipy', 'yaml', 'hassil', 'tqdm']));"
        "from pyrnnlu.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    rows = data([{"text": "stop", "command": "stop"}])
    for arguments in ["inspect"], ["evaluate", rows, "--report", tmp_path / "r.html"]:
        done = subprocess.run([sys.executable, "-c", script, *arguments, "-m", model], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
