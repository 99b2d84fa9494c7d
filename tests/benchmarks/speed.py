"""Measures the simulation and a game's whole frame beside their references, interleaved in one run.

Needs a build with -DFXGATE_BENCHMARKS=ON. It first checks the workloads' hashes and vertices.
"""
import argparse
import json
import resource
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MODES = ("gravity", "radius")
# Cocos2d-x 3.17.2's update with quads, and its new instance, in yardsticks of the same run on an AVX-512 machine.
ENGINE_IN_YARDSTICKS = {"gravity_10000": 1.05, "radius_10000": 1.21, "gravity_200x200": 1.26, "radius_200x200": 1.86,
                        "spawn": 219}
GOALS = [
    *((f"engine/{mode}_10000", f"frame/{mode}_10000", ">=", 5) for mode in MODES),
    *((f"engine/{mode}_200x200", f"frame/{mode}_200x200", ">=", 4) for mode in MODES),
    ("engine/gravity_200x200", "frame/node_200x200", ">=", 1),
    ("engine/spawn", "spawn", ">=", 8),
    *((f"update/{mode}_200x200", f"update/{mode}_10000", "<=", 1.7) for mode in MODES),
    *((f"before/{mode}", f"replay-hash/{mode}", ">=", 1.25) for mode in MODES),
    *(("yardstick", f"replay-hash/{mode}", ">=", 6) for mode in MODES),
    ("step/curves_10000", "step/gravity_10000", "<=", 3),
    ("step/rain_10000", "step/gravity_10000", "<=", 0.5),
    ("love", "step/gravity_10000", ">=", 15),
    *((f"both/{mode}_{count}", f"both/{mode}_10000", "<=", 1.6) for mode in MODES for count in (500, 1000000))]


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def ours(program):
    report = json.loads(output(*program, "--benchmark_format=json", "--benchmark_min_time=0.1"))
    return {row["name"]: 1e9 / row["items_per_second"] for row in report["benchmarks"]}


def whole_command(fxgate, mode, frames=3000):
    """The whole process, with start-up and reading, over the particles that it really hashes."""
    workload = ROOT / f"tests/fixtures/engine/workloads/{mode}_10000.plist"
    rows = output(fxgate, "stats", workload, "--frames", str(frames), "--seeds", "1", "--per-frame", "--format", "csv")
    particles = sum(float(row.split(",")[1]) for row in rows.splitlines()[1:])
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output(fxgate, "replay-hash", workload, "--frames", str(frames))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1e9 / particles


def one_round(arguments, simulation, frames):
    """Nanoseconds by name: a particle and frame, or a spawn."""
    fxgate = arguments.build / "fxgate"
    if arguments.wasm:
        times = {**ours([*simulation, "--benchmark_filter=yardstick"]),
                 **json.loads(output("node", HERE / "frame_speed.mjs", arguments.wasm, fxgate))}
    else:
        times = {**ours(simulation), **ours(frames)}
    if arguments.engine:
        times |= json.loads(output(arguments.engine))
    else:
        times |= {f"engine/{name}": factor * times["yardstick"] for name, factor in ENGINE_IN_YARDSTICKS.items()}
    if arguments.love:
        times["love"] = float(output("xvfb-run", "-a", "love", HERE / "love").split()[-1])
    for mode in () if arguments.vectors or arguments.wasm else MODES:
        times[f"replay-hash/{mode}"] = whole_command(fxgate, mode)
        if arguments.before:
            times[f"before/{mode}"] = whole_command(arguments.before, mode)
    return times


def report(rounds):
    for name, times in rounds.items():
        print(f"{name:26} {statistics.median(times):8.2f} ns")
    print()
    for top, bottom, sense, goal in GOALS:
        if top in rounds and bottom in rounds:
            ratio = statistics.median(a / b for a, b in zip(rounds[top], rounds[bottom]))
            met = ratio >= goal if sense == ">=" else ratio <= goal
            print(f"{top + ' : ' + bottom:48} {ratio:6.2f}   goal {sense} {goal:<4} {'met' if met else 'MISSED'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, nargs="?", default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--vectors", help="one Highway target, such as AVX2; default: the best")
    parser.add_argument("--wasm", type=Path, help="measure the runtime of this installed npm package instead")
    parser.add_argument("--engine", type=Path, help="a program that prints the engine's own times, as a JSON object "
                        "of nanoseconds with keys such as engine/spawn; default: estimates from the yardstick")
    parser.add_argument("--before", type=Path, help="an earlier fxgate, for replay-hash")
    parser.add_argument("--love", action="store_true", help="also measure LÖVE; needs Debian's love and xvfb")
    arguments = parser.parse_args()
    vectors = [f"--vectors={arguments.vectors}"] if arguments.vectors else []
    programs = [[arguments.build / "benchmarks" / name, *vectors] for name in ("simulation_speed", "frame_speed")]

    hashes = "".join(output(*program, "--hashes") for program in programs)
    if hashes != (HERE / "workloads/hashes.txt").read_text():
        sys.exit(f"The workloads' hashes have changed:\n{hashes}")
    rounds = defaultdict(list)
    for _ in range(arguments.rounds):
        for name, time in one_round(arguments, *programs).items():
            rounds[name].append(time)
    report(rounds)


if __name__ == "__main__":
    main()
