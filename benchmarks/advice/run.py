#!/usr/bin/env python3
"""Follows Wireplan's advice on real MPI stacks, and times the result with a benchmark that is not Wireplan's own.

usage: benchmarks/advice/run.py OPEN_MPI_PREFIX MPICH_PREFIX [--rounds N] [--tune STACK,...] [--stacks STACK,...]

It wants two idle cores, and runs in a network namespace with only loopback. It prints a Markdown table, and exits 1 if
any advice is slower than the defaults beyond the control's noise.
"""
import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WIREPLAN = str(HERE.parent.parent / "wireplan")
UCX = "OMPI_MCA_pml=ucx OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any"
STACKS = {  # name: the MPI, the variables that select the path, the rules that choose its protocols, and the peer
    "ucx-shm": ("open-mpi", f"{UCX} UCX_TLS=posix,cma,self", "open-mpi", "node"),
    "ucx-tcp": ("open-mpi", f"{UCX} UCX_TLS=tcp,self", "open-mpi", "remote"),
    "ob1-sm": ("open-mpi", "OMPI_MCA_pml=ob1 OMPI_MCA_btl=sm,self", "open-mpi", "node"),
    "ob1-tcp": ("open-mpi", "OMPI_MCA_pml=ob1 OMPI_MCA_btl=tcp,self OMPI_MCA_btl_tcp_if_include=lo", "open-mpi", "remote"),
    "mpich-shm": ("mpich", "MPIR_CVAR_CH4_NETMOD=ofi FI_PROVIDER=tcp", "mpich", "node"),
    "ofi-shm": ("mpich", "MPIR_CVAR_CH4_NETMOD=ofi MPIR_CVAR_NOLOCAL=1 FI_PROVIDER=shm", "libfabric", "node"),
}
SIZES = {"latency": sorted([1 << p for p in range(23)] + [3 << p for p in range(5, 21)]),
         "throughput": sorted([1 << p for p in range(20)] + [3 << p for p in range(5, 18)])}
LEAST_NOISE = 1.02
CONTROL_BYTES = 256


def variables(text):
    return dict(word.split("=", 1) for word in text.split())


def build(library, prefix, folder):
    program = f"{folder}/pingpong-{library}"
    subprocess.run([f"{prefix}/bin/mpicc", "-O2", f"-Wl,-rpath,{prefix}/lib", "-o", program, HERE / "pingpong.c"],
                   env={**os.environ, "OMPI_CC": "cc", "MPICH_CC": "cc"}, check=True)
    options = ["--allow-run-as-root", "--bind-to", "core"] if library == "open-mpi" else [
        "-hosts", "127.0.0.1", "-localhost", "127.0.0.1", "-bind-to", "core"]
    return [f"{prefix}/bin/mpiexec", "-n", "2", *options, program]


def measure(launch, settings, goal):
    """Microseconds for each message, by size."""
    printed = subprocess.run([*launch, "latency" if goal == "latency" else "bandwidth", *map(str, SIZES[goal])],
                             env={**os.environ, "UCX_MEM_BISTRO_GRACE_DURATION": "0", **settings},
                             capture_output=True, text=True, timeout=60, check=True).stdout
    rows = [line.split(",") for line in printed.splitlines() if line[:1].isdigit()]
    return {int(size): float(value) if goal == "latency" else int(size) / float(value) for size, value in rows}


def advised(words, stack=None):
    """The settings of a command's answer. One that exits 1 has none."""
    done = subprocess.run([WIREPLAN, *words, "--format", "json"], env={**os.environ, **(stack or {})},
                          capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return json.loads(done.stdout).get("settings", {}) if done.returncode == 0 else None


def advice(name, launch, prefix, folder, tune):
    """What each way of asking advises, from one run of each goal under the defaults."""
    library, path, rules, peer = STACKS[name]
    logs = [f"{folder}/{name}-{goal}.csv" for goal in SIZES]
    for goal, log in zip(SIZES, logs):
        Path(log).write_text("env,goal,size_bytes,time_us\n" + "".join(
            f'"{path}",{goal},{size},{time}\n' for size, time in measure(launch, variables(path), goal).items()))
    profile = f"{folder}/{name}.yaml"
    fitted = advised(["calibrate", *logs, "--policy", rules, "--peer", peer, "-o", profile]) is not None
    ways = {"`diagnose`, latency log": advised(["diagnose", logs[0], "--peer", peer]),
            "`diagnose`, both logs": advised(["diagnose", *logs, "--peer", peer]),
            "`calibrate`, `export`": advised(["export", "--for", rules, "-p", profile]) if fitted else None}
    if tune:
        ways["`tune`"] = advised(["tune", "--for", library, "--op", "send", "--mpicc", f"{prefix}/bin/mpicc"], variables(path))
    return {way: tuple(sorted((settings or {}).items() - variables(path).items())) for way, settings in ways.items()}


def gains(launch, stack, arms, rounds):
    """For each arm and goal, the geometric mean over sizes of the ratio of median times. The arms take turns.

    One job can be half as slow again as the next, so each is scaled by its small sizes, unless a setting acts on those.
    """
    levelled = not any(value.isdigit() and int(value) <= CONTROL_BYTES for arm in arms for _, value in arm)
    arms = {"default": (), "control": (), **{arm: arm for arm in arms}}
    times = {(arm, goal): [] for arm in arms for goal in SIZES}
    for turn in range(rounds):
        order = list(arms)[turn % len(arms):] + list(arms)[:turn % len(arms)]
        for goal in SIZES:
            for arm in order:
                run = measure(launch, {**stack, **dict(arms[arm])}, goal)
                level = statistics.median(run[size] for size in run if size <= CONTROL_BYTES) if levelled else 1
                times[arm, goal].append({size: time / level for size, time in run.items()})
    median = lambda arm, goal, size: statistics.median(run[size] for run in times[arm, goal])
    return {arm: [statistics.geometric_mean(median("default", goal, size) / median(arm, goal, size) for size in SIZES[goal])
                  for goal in SIZES] for arm in arms}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("open_mpi")
    parser.add_argument("mpich")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--tune", default="ucx-tcp")
    parser.add_argument("--stacks", default=",".join(STACKS))
    options = parser.parse_args()
    if "ADVICE_ISOLATED" not in os.environ:
        os.execvpe("unshare", ["unshare", "-rn", "sh", "-c", 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', "sh",
                               sys.executable, *sys.argv], {**os.environ, "ADVICE_ISOLATED": "1"})
    prefixes = {"open-mpi": options.open_mpi, "mpich": options.mpich}
    slower = False
    print("| Stack | Advice by | Settings | Latency | Throughput | Control |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        launches = {library: build(library, prefix, folder) for library, prefix in prefixes.items()}
        for name in options.stacks.split(","):
            library, path = STACKS[name][:2]
            ways = advice(name, launches[library], prefixes[library], folder, name in options.tune.split(","))
            arms = sorted(set(ways.values()) - {()})
            gain = gains(launches[library], variables(path), arms, options.rounds) if arms else {}
            for settings in sorted(set(ways.values()), key=list(ways.values()).index):
                by = "; ".join(way for way in ways if ways[way] == settings)
                words = " ".join(f"`{key.removeprefix('OMPI_MCA_')}={value}`" for key, value in settings) or "none"
                figures = "| |" if not settings else "{:.2f} | {:.2f} | {:.2f}, {:.2f}".format(*gain[settings], *gain["control"])
                print(f"| `{name}` | {by} | {words} | {figures} |", flush=True)
                slower |= bool(settings) and any(own * max(LEAST_NOISE, math.exp(abs(math.log(control)))) < 1
                                                 for own, control in zip(gain[settings], gain["control"]))
    sys.exit(slower)


if __name__ == "__main__":
    main()
