#!/bin/bash
# Runs a command in a cgroup of its own where systemd offers one, so that the kernel can cap each run's memory.
scope=(systemd-run --quiet --collect --scope --property Delegate=yes)
[ "$(id -u)" = 0 ] || scope+=(--user)
if [ -f /sys/fs/cgroup/cgroup.controllers ] && "${scope[@]}" true 2> /dev/null; then
  exec "${scope[@]}" --unit "leitai-$$" "$@"
fi
exec "$@"
