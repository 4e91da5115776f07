"""A local Dask cluster on loopback gives the bytes that one process does."""

import os
import signal

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import storydeck


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(**settings, **quiet) as cluster, Client(cluster) as client:
        yield client


def test_a_simulation_is_the_same(market, client):
    given = {"runs": 1234, "seed": 5, "player": ["random", "explorer"], "details": True}
    given |= {"qualities": {"coin": 1}, "knobs": {"price": 9}}
    spread = storydeck.simulate(market, client=client, **given)
    assert spread.json == storydeck.simulate(market, **given).json
    assert spread.endings["runs"].sum() == 2468


def test_fewer_runs_than_parts(market, client):
    spread = storydeck.simulate(market, runs=3, client=client)
    assert spread.json == storydeck.simulate(market, runs=3).json


@pytest.mark.parametrize("given", [{"over": ["price", "coin.start=0,3"]}, {"rank": "across"}])
def test_a_sweep_is_the_same(market, client, given):
    spread = storydeck.sweep(market, runs=333, client=client, **given)
    assert spread.json == storydeck.sweep(market, runs=333, **given).json


def test_a_worker_may_be_killed_part_way(market, client):
    killed = market.with_name("killed")

    class KillOnce(WorkerPlugin):
        """Kills the first worker to begin a third part, and its first two go with it."""

        begun = 0

        def transition(self, key, start, finish, **_):
            self.begun += finish == "executing" and key.startswith("play")
            if self.begun == 3:
                try:
                    killed.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(KillOnce(), name="kill")
    spread = storydeck.simulate(market, runs=20_000, client=client)
    client.unregister_worker_plugin("kill")
    assert killed.exists()
    assert spread.json == storydeck.simulate(market, runs=20_000).json
