"""The system calls that a run may not make.

It is a deny-list, because numerical libraries use too many calls for an allow-list to keep up with.
"""

import errno
import json
import mmap
import os
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from leitai.sandbox.terms import SandboxError

DENIED = {
    "mounts and namespaces": "chroot fsconfig fsmount fsopen fspick mount mount_setattr move_mount open_tree "
    "pivot_root setns umount2 unshare",
    "other processes": "kcmp pidfd_getfd process_madvise process_vm_readv process_vm_writev ptrace",
    "state shared between runs": "add_key keyctl request_key syslog",
    "large kernel surfaces": "bpf fanotify_init io_uring_enter io_uring_register io_uring_setup "
    "name_to_handle_at open_by_handle_at perf_event_open userfaultfd",
    "administration": "acct delete_module finit_module init_module ioperm iopl kexec_file_load kexec_load "
    "quotactl quotactl_fd reboot swapoff swapon",
    "leaving the reserved cores": "sched_setaffinity",
}
# These hold memory that no process is seen to use, so only a cgroup can count it.
UNSEEN_MEMORY = "memfd_create memfd_secret msgget semget shmget"
CLONE_NEWUSER = 0x10000000
SOCKET_FAMILIES = (socket.AF_UNIX, socket.AF_INET, socket.AF_INET6, socket.AF_NETLINK)


@dataclass(frozen=True)
class Rule:
    call: str
    error: int = errno.EPERM
    # Refuse only when this argument passes this comparison, as libseccomp names it, with these values.
    when: tuple[int, str, int, int] | None = None


def _rules(*, cgroup: bool) -> Iterator[Rule]:
    yield from map(Rule, " ".join(DENIED.values()).split())
    if not cgroup:
        yield from map(Rule, UNSEEN_MEMORY.split())
        shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
        yield Rule("mmap", when=(3, "MASKED_EQ", shared, shared))
    yield Rule("clone", when=(0, "MASKED_EQ", CLONE_NEWUSER, CLONE_NEWUSER))
    # A filter cannot read clone3's flags. On this answer, the C library falls back to clone.
    yield Rule("clone3", errno.ENOSYS)
    # Some families, such as a virtual machine's link to its host, ignore network namespaces.
    yield Rule("socket", errno.EAFNOSUPPORT, (0, "GT", max(SOCKET_FAMILIES), 0))
    for family in set(range(max(SOCKET_FAMILIES))) - set(SOCKET_FAMILIES):
        yield Rule("socket", errno.EAFNOSUPPORT, (0, "EQ", family, 0))


@cache
def seccomp_program(*, cgroup: bool) -> bytes:
    """The filter, compiled for bubblewrap. Calls made for another architecture end the thread."""
    try:
        import pyseccomp as seccomp
    except (RuntimeError, OSError) as error:
        raise SandboxError("libseccomp is missing. Install it: sudo apt-get install libseccomp2") from error

    compiled = seccomp.SyscallFilter(seccomp.ALLOW)
    for rule in _rules(cgroup=cgroup):
        tests = (
            [seccomp.Arg(rule.when[0], getattr(seccomp, rule.when[1]), *rule.when[2:])] if rule.when else []
        )
        compiled.add_rule(seccomp.ERRNO(rule.error), rule.call, *tests)
    with os.fdopen(os.memfd_create("seccomp"), "w+b") as program:
        compiled.export_bpf(program)
        program.seek(0)
        return program.read()


def seccomp_profile() -> str:
    """The same filter, in the form that container engines read."""
    entries = []
    for rule in _rules(cgroup=True):
        entry: dict[str, object] = {"names": [rule.call], "action": "SCMP_ACT_ERRNO", "errnoRet": rule.error}
        if rule.when:
            index, comparison, value, other = rule.when
            entry["args"] = [
                {"index": index, "op": f"SCMP_CMP_{comparison}", "value": value, "valueTwo": other}
            ]
        entries.append(entry)
    return json.dumps({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": entries})
