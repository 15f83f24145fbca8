"""A Ray cluster on this machine that listens on loopback alone, and talks to no one else."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch


@contextmanager
def local_cluster(workers: int) -> Iterator[None]:
    with TemporaryDirectory() as home:
        # Without this file, Ray asks the clouds' metadata services where it is, reporting or not.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        quiet = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        with patch.dict(os.environ, quiet, HOME=home):
            import ray  # It reads the settings as it is imported.

            ray.init(
                address="local",
                num_cpus=workers,
                include_dashboard=False,
                object_store_memory=100 << 20,
                _node_ip_address="127.0.0.1",
            )
            try:
                yield
            finally:
                ray.shutdown()
