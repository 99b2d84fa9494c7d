"""Measures the simulation beside the serial yardstick and LÖVE, interleaved in one run, and checks its hashes.

Needs a build with -DFXGATE_BENCHMARKS=ON, and Debian's love and xvfb.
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


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def ours(program):
    report = json.loads(output(*program, "--benchmark_format=json", "--benchmark_min_time=0.2"))
    return {row["name"]: 1e9 / row["items_per_second"] for row in report["benchmarks"]}


def love():
    return float(output("xvfb-run", "-a", "love", HERE / "love").split()[-1])


def whole_command(fxgate, frames=3000):
    """The whole process, with start-up and reading, over the particles that it really hashes."""
    workload = ROOT / "tests/fixtures/engine/workloads/gravity_10000.plist"
    rows = output(fxgate, "stats", workload, "--frames", str(frames), "--seeds", "1", "--per-frame", "--format", "csv")
    particles = sum(float(row.split(",")[1]) for row in rows.splitlines()[1:])
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output(fxgate, "replay-hash", workload, "--frames", str(frames))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1e9 / particles


def report(rounds):
    for name, times in rounds.items():
        print(f"{name:24} {statistics.median(times):7.2f} ns")
    print()
    goals = [("yardstick", "both/gravity_10000", ">=", 10), ("yardstick", "both/radius_10000", ">=", 9),
             ("love", "step/gravity_10000", ">=", 15), ("yardstick", "replay-hash", ">=", 6),
             ("step/rain_10000", "step/gravity_10000", "<=", 0.5)]
    goals += [(f"both/{mode}_{count}", f"both/{mode}_10000", "<=", 1.6)
              for mode in ("gravity", "radius") for count in (500, 1000000)]
    for top, bottom, sense, goal in goals:
        if top in rounds and bottom in rounds:
            ratio = statistics.median(a / b for a, b in zip(rounds[top], rounds[bottom]))
            met = ratio >= goal if sense == ">=" else ratio <= goal
            print(f"{top + ' : ' + bottom:46} {ratio:6.2f}   goal {sense} {goal:<4} {'met' if met else 'MISSED'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, nargs="?", default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--vectors", help="one Highway target, such as AVX2; default: the best")
    arguments = parser.parse_args()
    program = [arguments.build / "benchmarks/simulation_speed"]
    program += [f"--vectors={arguments.vectors}"] if arguments.vectors else []

    hashes = output(*program, "--hashes")
    if hashes != (HERE / "workloads/hashes.txt").read_text():
        sys.exit(f"The workloads' hashes have changed:\n{hashes}")
    rounds = defaultdict(list)
    for _ in range(arguments.rounds):
        for name, time in {**ours(program), "love": love()}.items():
            rounds[name].append(time)
        if not arguments.vectors:
            rounds["replay-hash"].append(whole_command(arguments.build / "fxgate"))
    report(rounds)


if __name__ == "__main__":
    main()
