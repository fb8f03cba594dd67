from distributed import LocalCluster

from support.command import succeeds
from support.drawing import art


def test_a_batch_gives_the_same_files_on_a_dask_cluster(tmp_path):
    for name in ("fox", "boat", "logo"):
        art(name, 64).save(tmp_path / f"{name}.png")
    options = ("abstract", ".", "--effort", "preview", "--time-limit", 600)
    succeeds(*options, "-o", "here", "--jobs", 1, cwd=tmp_path)
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        succeeds(*options, "-o", "there", "--cluster", cluster.scheduler_address, cwd=tmp_path)
        assert cluster.scheduler.n_tasks > 0
    here, there = ({each.name: each.read_bytes() for each in (tmp_path / name).iterdir()} for name in ("here", "there"))
    assert (len(here), here) == (3, there)
