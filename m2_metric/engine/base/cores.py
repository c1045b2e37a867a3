"""How many cores this process may use."""

import contextlib
import functools
import math
import os
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
# Where cgroup versions 2 and 1 keep a container's quota of CPU time, and then its period.
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def core_count() -> int:
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = visible or 1
    return min(cores, _quota_in_cores(_CGROUP) or cores)


@functools.cache
def _quota_in_cores(cgroup: Path) -> int | None:
    """A container sees all of its host's cores, but threads beyond its quota only wait."""
    for names in _QUOTA_FILES:
        with contextlib.suppress(OSError, ValueError):
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
            if quota.isdigit():  # "max" and "-1" mean no limit
                return math.ceil(int(quota) / int(period))
    return None
