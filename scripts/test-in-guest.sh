#!/bin/bash
# Runs the sandbox's conformance suite as most users will meet it: as an ordinary user, on Debian's own kernel,
# with systemd and cgroup v2, under bubblewrap and rootless Podman. The guest has no network.
# Run it as root on x86-64, with mmdebstrap and qemu-system-x86 installed. GUEST names a folder to reuse.
set -euo pipefail
cd "$(dirname "$0")/.."
guest=${GUEST:-$(mktemp -d)}
root=$guest/root

if [ ! -d "$root" ]; then
  mmdebstrap --quiet --variant minbase --dpkgopt 'path-exclude=/usr/share/doc/*' \
    --include bubblewrap,crun,dbus-user-session,fuse-overlayfs,libpam-systemd,libseccomp2 \
    --include linux-image-cloud-amd64,podman,python3,systemd-sysv,uidmap bookworm "$root"
  chroot "$root" useradd --create-home tester
  .venv/bin/python -m pip install --quiet --target "$root/opt/packages" --constraint constraints.txt \
    --python-version 3.11 --only-binary :all: filelock hypothesis packaging platformdirs pyseccomp pytest
fi

rm -rf "$root/opt/leitai"
mkdir "$root/opt/leitai"
cp -r pyproject.toml scripts src tests "$root/opt/leitai"
cat > "$root/etc/systemd/system/conformance.service" << 'UNIT'
[Unit]
After=systemd-logind.service systemd-user-sessions.service
SuccessAction=poweroff-force
FailureAction=poweroff-force

[Service]
Type=oneshot
User=tester
PAMName=login
WorkingDirectory=/opt/leitai
Environment=PYTHONPATH=/opt/packages:/opt/leitai/src
StandardOutput=tty
TTYPath=/dev/ttyS0
ExecStart=bash scripts/delegated.sh python3 -c "from leitai.sandbox.cgroups import cgroup_maker; print('cgroup version', cgroup_maker().version)"
ExecStart=bash scripts/delegated.sh python3 -m pytest -q --color no --tb short -p no:cacheprovider tests/sandbox/test_conformance.py
UNIT
systemctl --quiet --root "$root" add-wants multi-user.target conformance.service
mkfs.ext4 -q -F -d "$root" "$guest/disk.img" 3G

qemu-system-x86_64 -accel kvm -accel tcg -m 2048 -smp 2 -nic none -display none -serial stdio -no-reboot \
  -kernel "$root"/boot/vmlinuz-* -initrd "$root"/boot/initrd.img-* \
  -append 'root=/dev/vda rw console=ttyS0 quiet systemd.mask=serial-getty@ttyS0.service' \
  -drive "file=$guest/disk.img,format=raw,if=virtio" < /dev/null | tee "$guest/console.log"
grep -Eq '^[0-9]+ passed(, [0-9]+ skipped)? in' "$guest/console.log"
