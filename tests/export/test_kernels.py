"""Every kernel is bit-exact with the scalar one, under each compiler that may build it."""

import platform
from pathlib import Path

import pytest
from arm import compiler_for, emulator_for, need, succeed

from pyrnnlu.export import needs, sources, toolchain
from pyrnnlu.export.recipe import LINKER_SCRIPT, recipe_for
from pyrnnlu.export.targets import TARGETS, Board

TEST = str(Path(__file__).with_name("kernels_agree.c"))
KERNELS = sources.names("csrc/kernels/*.c")
FLAGS = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-Icsrc", "-Icsrc/include"]
VNNI = sources.names("csrc/kernels/*_vnni.c")
THROUGH_SIMDE = ["-isystem", str(Path(__file__).with_name("simde")), "-fwrapv", "-Wno-psabi"]

# What each emulated processor must use, beside the scalar kernel.
EXPECTED = {
    "arm": {"cortex-a53": ["neon"], "cortex-a76": ["dotprod", "neon"]},
    "armv7": {None: ["neon"]},
    "armv6": {None: ["dsp"]},
    "cortex-m4": {None: ["dsp"]},
    "cortex-m55": {None: ["mve"]},
}
SYSTEM, ZIG = toolchain.system_compiler, toolchain.zig_compiler
BUILDS = [
    *((name, toolchain.find_compiler, "-O2") for name in EXPECTED),
    ("cortex-m4", SYSTEM, "-O0"),  # with the fewest registers left for the assembly
    ("cortex-m55", SYSTEM, "-O0"),
    ("cortex-m4", ZIG, "-O2"),
    ("cortex-m55", ZIG, "-O3"),
]


def check(compiler, target, folder, *flags):
    program, inputs = str(folder / "test"), [TEST, *KERNELS]
    recipe = recipe_for(target, target.board and Board.stock(target.board))
    if target.board:
        inputs += [*sources.names(*(f"firmware/cortex-m/{name}.c" for name in ("startup", "serial", "memory")))]
        inputs += [Board.stock(target.board).file, "-Ifirmware/cortex-m"]
        (folder / "widest.ld").write_text(needs.linker_script({"RNNLU_MAX_LAYER": 3072}))
    link = [flag.replace(LINKER_SCRIPT, str(folder / "widest.ld")) for flag in recipe.link]
    compiler.run(sources.ROOT, *recipe.flags, *FLAGS, *flags, *link, *inputs, *recipe.libraries, "-o", program)
    for cpu, kernels in EXPECTED[target.name].items():
        assert succeed([*emulator_for(target, cpu), program]).splitlines() == [f"{name} agrees" for name in kernels]


@pytest.mark.parametrize(("name", "find", "optimize"), BUILDS)
def test_arm_kernels_agree(name, find, optimize, tmp_path):
    check(compiler_for(TARGETS[name], find), TARGETS[name], tmp_path, optimize)


def test_clang_picks_sdot_at_run_time(tmp_path):
    compiler_for(TARGETS["arm"], SYSTEM)  # whose C library and linker clang uses
    check(toolchain.Compiler((need("clang"),), ("--target=aarch64-linux-gnu",)), TARGETS["arm"], tmp_path, "-O3")


def test_host_kernels_agree(tmp_path):
    succeed([need("cc"), *FLAGS, "-O3", TEST, *KERNELS, "-o", tmp_path / "test"], sources.ROOT)
    lines = succeed([tmp_path / "test"]).splitlines()
    if not lines:
        pytest.skip(f"this {platform.machine()} processor has only the scalar kernel")
    assert all(line.endswith(" agrees") for line in lines), lines


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the kernels are built only for x86-64")
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_vnni_kernels_agree_on_any_processor(compiler, tmp_path):
    """They are compiled as they ship, and then run through SIMDe."""
    if not Path("/usr/include/simde").is_dir():
        pytest.skip("needs SIMDe (libsimde-dev)")
    build, objects = [need(compiler), *FLAGS, "-O2"], []
    for source in VNNI:
        objects.append(tmp_path / f"{Path(source).stem}.o")
        succeed([*build, "-c", source, "-o", objects[-1]], sources.ROOT)
        succeed([*build, *THROUGH_SIMDE, "-c", source, "-o", objects[-1]], sources.ROOT)
    others = [source for source in KERNELS if source not in VNNI]
    succeed([*build, TEST, *others, *objects, "-o", tmp_path / "test"], sources.ROOT)
    assert succeed([tmp_path / "test"]).splitlines()[:2] == ["avx512-vnni agrees", "avx-vnni agrees"]
