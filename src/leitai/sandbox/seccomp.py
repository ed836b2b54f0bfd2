"""The system calls that a run may not make.

It is a deny-list, because numerical libraries use too many calls for an allow-list to keep up with.
"""

import errno
import mmap
import os
import socket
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


@cache
def seccomp_program(*, cgroup: bool) -> bytes:
    """The filter, compiled for bubblewrap. Calls made for another architecture end the thread."""
    try:
        import pyseccomp as seccomp
    except (RuntimeError, OSError) as error:
        raise SandboxError("libseccomp is missing. Install it: sudo apt-get install libseccomp2") from error

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)
    for call in " ".join([*DENIED.values(), "" if cgroup else UNSEEN_MEMORY]).split():
        rules.add_rule(refuse, call)
    if not cgroup:
        shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
        rules.add_rule(refuse, "mmap", seccomp.Arg(3, seccomp.MASKED_EQ, shared, shared))
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER))
    # A filter cannot read clone3's flags. On this answer, the C library falls back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # Some families, such as a virtual machine's link to its host, ignore network namespaces.
    unsupported = seccomp.ERRNO(errno.EAFNOSUPPORT)
    rules.add_rule(unsupported, "socket", seccomp.Arg(0, seccomp.GT, max(SOCKET_FAMILIES)))
    for family in set(range(max(SOCKET_FAMILIES))) - set(SOCKET_FAMILIES):
        rules.add_rule(unsupported, "socket", seccomp.Arg(0, seccomp.EQ, family))
    with os.fdopen(os.memfd_create("seccomp"), "w+b") as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
