"""The search, on threads and on a cluster of this machine's own."""

import ipaddress
import os
import signal
import threading
import time

import psutil
import pytest
import tilehit
from local_cluster import local_cluster


def test_it_finishes_and_its_replay_does_too(race):
    result = tilehit.search(race)
    assert result.has_finished and result.distance == 0
    *_, (_, _, x, y, _, _) = result.replay.play(tilehit.Level(race))
    assert x < 5 * 32 and y > 12 * 32, "the finish is at the left of the lower floor"


@pytest.fixture
def cluster():
    with local_cluster(2):
        yield


def kill_a_busy_worker(killed, is_over):
    while not (killed or is_over.is_set()):
        for process in psutil.Process().children(recursive=True):
            if process.status() == "running" and "ray::explore" in process.cmdline():
                os.kill(process.pid, signal.SIGKILL)
                killed.append(process.pid)
                break
        time.sleep(0.01)


def test_ray_finds_the_same_run_though_a_worker_is_killed(race, cluster):
    killed, is_over = [], threading.Event()
    threading.Thread(target=kill_a_busy_worker, args=(killed, is_over)).start()
    try:
        on_ray = tilehit.search(race, seconds=600, ray=True)
    finally:
        is_over.set()
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    owners = {process.pid for process in family}
    listening = [
        it.laddr.ip for it in psutil.net_connections() if it.pid in owners and it.status == "LISTEN"
    ]
    assert listening and all(
        ipaddress.ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in listening
    )
    assert killed and on_ray.has_finished
    assert str(on_ray.replay) == str(tilehit.search(race, seconds=600).replay)
