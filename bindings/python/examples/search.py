"""Finds a run that finishes a level, and saves it as a replay."""

import argparse
from contextlib import nullcontext

import tilehit
from local_cluster import local_cluster


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level")
    parser.add_argument("replay")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--ray", type=int, metavar="WORKERS", help="start Ray on this machine")
    arguments = parser.parse_args()
    with local_cluster(arguments.ray) if arguments.ray else nullcontext():
        result = tilehit.search(arguments.level, seconds=arguments.seconds, ray=bool(arguments.ray))
    result.replay.save(arguments.replay)
    print("finished" if result.has_finished else f"{result.distance:.0f} px short", end=" ")
    print(f"after {result.seconds:.1f} s, at {result.ticks / result.seconds:,.0f} ticks a second")


if __name__ == "__main__":
    main()
