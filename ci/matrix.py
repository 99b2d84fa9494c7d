#!/usr/bin/env python3
"""Builds the runtime in many configurations, and holds each to tests/determinism/hashes.txt.

Exits 0 only if every chosen configuration ran and gave those hashes.
"""
import argparse
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-matrix"
HEADERS = {"hwy": "libhwy-dev", "fmt": "libfmt-dev", "rapidjson": "rapidjson-dev",
           "fast_float": "libfast-float-dev", "utf8cpp": "libutfcpp-dev", "xxhash.h": "libxxhash-dev"}
SSE4 = "-march=westmere -maes"
AVX2 = "-march=haswell -maes"
AVX512 = "-march=skylake-avx512"
# The Highway target that a word in a configuration's name promises. Short of one flag, Highway takes a lesser one.
PROMISED = {"ssse3": "SSSE3", "sse4": "SSE4", "avx2": "AVX2", "avx512": "AVX3", "arm64": "NEON", "simd": "WASM"}


@dataclass(frozen=True)
class Configuration:
    name: str
    compiler: str
    flags: str
    packages: tuple[str, ...]
    runner: tuple[str, ...] = ()
    # CMake's names for the system and the processor of a cross build.
    system: str = ""
    processor: str = ""
    link_flags: str = ""
    suffix: str = ""


def gcc(name: str, flags: str) -> Configuration:
    return Configuration(f"gcc-{name}", "g++", flags, ("g++",))


def clang(name: str, flags: str) -> Configuration:
    return Configuration(f"clang-{name}", "clang++", flags, ("clang",))


def emulated(name: str, triple: str, qemu: str, flags: str) -> Configuration:
    use_clang = name.startswith("clang")
    return Configuration(name, "clang++" if use_clang else f"{triple}-g++",
                         f"--target={triple} {flags}" if use_clang else flags,
                         (f"g++-{triple}", "qemu-user") + (("clang",) if use_clang else ()), (f"qemu-{qemu}",),
                         "Linux", triple.split("-")[0], "-static")


def windows(name: str, flags: str) -> Configuration:
    return Configuration(f"mingw-{name}", "x86_64-w64-mingw32-g++-posix", flags,
                         ("g++-mingw-w64-x86-64-posix", "wine", "wine64"), ("wine",), "Windows", "AMD64", "-static",
                         ".exe")


def wasm(name: str, flags: str) -> Configuration:
    # This emscripten would load its module with Node's fetch, which takes no file paths; so it goes inline.
    return Configuration(f"wasm-{name}", "em++", flags, ("emscripten",), ("node",), "Emscripten", "wasm32",
                         "-sSINGLE_FILE -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH", ".js")


CONFIGURATIONS = [
    gcc("unoptimised", "-O0"),
    gcc("scalar", "-O2"),
    gcc("ssse3", "-Os -mssse3"),
    gcc("sse4", f"-O2 {SSE4}"),
    gcc("avx2", f"-O3 {AVX2}"),
    gcc("avx512", f"-O3 {AVX512}"),
    gcc("avx2-lto", f"-O2 -flto {AVX2}"),
    clang("unoptimised", "-O0"),
    clang("portable", "-O2"),
    clang("ssse3", "-O2 -mssse3"),
    clang("sse4", f"-Os {SSE4}"),
    clang("avx2", f"-O2 {AVX2}"),
    clang("avx512", f"-O3 {AVX512}"),
    emulated("gcc-x86-32", "i686-linux-gnu", "i386", "-O2"),
    emulated("gcc-x86-32-sse4", "i686-linux-gnu", "i386", f"-O2 {SSE4}"),
    emulated("gcc-arm64", "aarch64-linux-gnu", "aarch64", "-O2 -march=armv8-a+crypto"),
    emulated("clang-arm64", "aarch64-linux-gnu", "aarch64", "-O2 -march=armv8-a+crypto"),
    emulated("gcc-arm32", "arm-linux-gnueabihf", "arm", "-O3 -mfpu=neon-vfpv4 -mfp16-format=ieee -Wno-psabi"),
    emulated("gcc-riscv64", "riscv64-linux-gnu", "riscv64", "-O2"),
    emulated("gcc-s390x-big-endian", "s390x-linux-gnu", "s390x", "-O2"),
    windows("scalar", "-O2"),
    windows("avx2", f"-O2 {AVX2}"),
    wasm("portable", "-O2"),
    wasm("simd", "-O2 -msimd128"),
]


def stage_headers() -> Path:
    """Links the header-only libraries into one folder: a cross compiler must not see the host's /usr/include."""
    folder = BUILD / "include"
    folder.mkdir(parents=True, exist_ok=True)
    for name in HEADERS:
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(Path("/usr/include") / name)
    return folder


def configure_command(config: Configuration, folder: Path, allow_fma: bool) -> list[str]:
    options = {
        "CMAKE_BUILD_TYPE": "Matrix",
        "CMAKE_CXX_FLAGS": config.flags,
        "CMAKE_EXE_LINKER_FLAGS": config.link_flags,
        "CMAKE_INCLUDE_PATH": str(stage_headers()),
        "CMAKE_UNITY_BUILD": "ON",
        "CMAKE_UNITY_BUILD_BATCH_SIZE": "0",
        "FXGATE_PROBE_ALLOW_FMA": "ON" if allow_fma else "OFF",
    }
    command = ["cmake", "-G", "Ninja", "-S", str(ROOT / "tests/determinism"), "-B", str(folder)]
    if config.system == "Emscripten":
        command.insert(0, "emcmake")
        options["CMAKE_FIND_ROOT_PATH_MODE_INCLUDE"] = "BOTH"
    else:
        options["CMAKE_CXX_COMPILER"] = config.compiler
        if config.system:
            options |= {"CMAKE_SYSTEM_NAME": config.system, "CMAKE_SYSTEM_PROCESSOR": config.processor}
    return command + [f"-D{name}={value}" for name, value in options.items()]


def run(command: list[str], log: Path) -> subprocess.CompletedProcess[str]:
    # Debian's emscripten needs Debian's Node modules, which a Node from elsewhere does not search.
    environment = {"NODE_PATH": "/usr/share/nodejs", **os.environ, "WINEPREFIX": str(BUILD / "wine"),
                   "WINEDEBUG": "-all"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                          env=environment)
    log.write_text(done.stdout)
    return done


def read_probe(config: Configuration, status: int, output: str) -> tuple[str, str]:
    """As `judge`. The output must say that both rounds passed, since a runner may lose the exit status."""
    if "OTHER HASHES" in output:
        return "FAILED", "other hashes"
    if status == -signal.SIGILL and not config.runner:
        return "NOT RUN", "this CPU lacks its instructions"
    rounds = [line.split(":")[0] for line in output.splitlines() if line.endswith(": same hashes")]
    if status or rounds[1:] != ["hostile float mode"]:
        return "FAILED", f"exit status {status} after {len(rounds)} of 2 rounds"
    target = rounds[0]
    if any(PROMISED.get(word, target) != target for word in config.name.split("-")):
        return "NOT RUN", f"Highway fell back to {target}"
    return "passed", f"Highway target {target}"


def judge(config: Configuration, allow_fma: bool) -> tuple[str, str]:
    """Returns "passed", "FAILED" or "NOT RUN", and a few words on it."""
    for program in (config.compiler, *config.runner[:1]):
        if not shutil.which(program):
            return "NOT RUN", f"no {program}; pass --install"
    folder = BUILD / (config.name + ("-fma" if allow_fma else ""))
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / "log.txt"
    build = ["cmake", "--build", str(folder), "--parallel", os.environ.get("JOBS", str(os.cpu_count()))]
    if run(configure_command(config, folder, allow_fma), log).returncode or run(build, log).returncode:
        return "FAILED", f"does not build; see {log.relative_to(ROOT)}"
    done = run([*config.runner, str(folder / f"determinism_probe{config.suffix}")], log)
    outcome, detail = read_probe(config, done.returncode, done.stdout)
    return outcome, detail + (f"; see {log.relative_to(ROOT)}" if outcome == "FAILED" else "")


def main() -> int:
    known = {config.name: config for config in CONFIGURATIONS}
    parser = argparse.ArgumentParser(description=__doc__, epilog="Configurations: " + " ".join(known))
    parser.add_argument("names", nargs="*", metavar="CONFIGURATION", help="default: all")
    parser.add_argument("--install", action="store_true", help="install the Debian packages that they need")
    parser.add_argument("--allow-fma", action="store_true", help="let compilers fuse, to see the matrix fail")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no such configuration: {', '.join(unknown)}")
    chosen = [known[name] for name in arguments.names or known]
    if arguments.install:
        packages = {package for config in chosen for package in config.packages}
        subprocess.run([ROOT / "ci/install.sh", "cmake", "ninja-build", *HEADERS.values(), *sorted(packages)],
                       check=True)
    outcomes = []
    for config in chosen:
        outcome, detail = judge(config, arguments.allow_fma)
        outcomes.append(outcome)
        print(f"{outcome:8} {config.name:22} {detail}", flush=True)
    print(f"matrix: {outcomes.count('passed')} gave the same hashes, {outcomes.count('FAILED')} failed, "
          f"{outcomes.count('NOT RUN')} did not run")
    return 0 if set(outcomes) == {"passed"} else 1


if __name__ == "__main__":
    sys.exit(main())
