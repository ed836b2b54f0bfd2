"""What to do about a host on which bubblewrap cannot start."""

from pathlib import Path

INSTALL_BUBBLEWRAP = "Install bubblewrap: run `make setup`, or `sudo apt-get install bubblewrap libseccomp2`."
UPGRADE_BUBBLEWRAP = "Install bubblewrap 0.7 or newer, as Debian 12 and Ubuntu 24.04 have."
ALLOW_IN_APPARMOR = (
    "AppArmor denies user namespaces to bubblewrap. "
    "Run `make setup`, which installs a profile that grants them."
)
ALLOW_NAMESPACES = (
    "User namespaces are switched off. "
    "Run `sudo sysctl user.max_user_namespaces=15000 kernel.unprivileged_userns_clone=1`."
)
ALLOW_IN_CONTAINER = (
    "This container may not create namespaces. Run Leitai on the host, or start the container as an ordinary "
    "user with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
    "--security-opt systempaths=unconfined`."
)
CHECK_HOST = "Run `leitai doctor` to check this host."


def cure_for(complaint: str, root: Path = Path("/")) -> str:
    def setting(name: str) -> str | None:
        path = root / "proc/sys" / name
        return path.read_text().strip() if path.exists() else None

    if "Unknown option" in complaint:
        return UPGRADE_BUBBLEWRAP
    if (root / ".dockerenv").exists() or (root / "run/.containerenv").exists():
        return ALLOW_IN_CONTAINER
    if setting("kernel/apparmor_restrict_unprivileged_userns") == "1":
        return ALLOW_IN_APPARMOR
    if "0" in (setting("user/max_user_namespaces"), setting("kernel/unprivileged_userns_clone")):
        return ALLOW_NAMESPACES
    return CHECK_HOST
