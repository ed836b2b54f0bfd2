#!/bin/bash
# Installs what Leitai needs from the system, on Debian or Ubuntu. The Makefile names the step to take.
set -euo pipefail

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  if ! command -v apt-get > /dev/null; then
    echo "This is not Debian or Ubuntu. Check that the equivalents of these are installed: $*" >&2
    return
  fi
  local missing=()
  for package in "$@"; do
    dpkg-query --show --showformat '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
  fi
}

find_python() {
  for python in ${PYTHON:-} python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

# Ubuntu 24.04 lets only programs with an AppArmor profile create user namespaces.
allow_namespaces() {
  local restricted=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
  if [ "$(cat $restricted 2> /dev/null)" = 1 ] && ! bwrap --unshare-all --ro-bind / / true 2> /dev/null; then
    echo "Granting user namespaces to bubblewrap, in /etc/apparmor.d/leitai-bwrap"
    as_root install -m 644 scripts/leitai-bwrap.apparmor /etc/apparmor.d/leitai-bwrap
    as_root apparmor_parser --replace /etc/apparmor.d/leitai-bwrap || true  # `leitai doctor` explains a failure
  fi
}

case "$1" in
  host)
    apt_install bubblewrap ca-certificates libseccomp2 util-linux
    allow_namespaces
    ;;
  venv)
    find_python > /dev/null || apt_install python3 python3-venv
    python=$(find_python) || {
      echo "Leitai needs Python 3.11 or newer. Install it, then run make again with PYTHON=/path/to/python." >&2
      exit 1
    }
    "$python" -m venv .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --upgrade 'pip>=25.1'
    ;;
  browser)
    if ! type -P chromium chromium-browser google-chrome | grep -q .; then
      if grep -qx ID=ubuntu /etc/os-release; then apt_install chromium-browser; else apt_install chromium; fi
    fi
    apt_install fonts-noto-cjk
    ;;
  test-programs)
    apt_install podman postgresql runc uidmap
    command -v npm > /dev/null || apt_install npm
    # Debian does not package these. Without micromamba, the few tests that need them are skipped.
    if command -v micromamba > /dev/null && [ ! -d .venv/programs ]; then
      micromamba create --quiet --yes --prefix "$PWD/.venv/programs" --channel conda-forge 'llama.cpp=*=cpu*' seaweedfs
    fi
    ;;
esac
