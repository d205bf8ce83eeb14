# shellcheck shell=bash
# Sourced by the other scripts. It prints to stderr only, and never does the same work twice.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PYTHON=$ROOT/.venv/bin/python

QT_PACKAGES=(
  fontconfig fonts-dejavu-core libdbus-1-3 libegl1 libgl1 libglib2.0-0 libwayland-client0
  libwayland-cursor0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1
  libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0 libxcb-xkb1
  libxkbcommon-x11-0
)

# Installs the Debian packages that are missing, or prints the command that would.
need_packages() {
  command -v dpkg-query >/dev/null || return 0
  local installed package missing=() as_root=()
  # A package may be present under a newer name that provides the old one.
  installed=$(dpkg-query -Wf '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr ',' ' ')
  for package in "$@"; do
    [[ $installed == *" $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! sudo -n true 2>/dev/null; then
      echo "Some system packages are missing. Install them with:" >&2
      echo "  sudo sh -c 'apt-get update && apt-get install -y ${missing[*]}'" >&2
      return 1
    fi
    as_root=(sudo -n)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Makes .venv hold the pinned versions of `run` or `dev`, after any system packages given.
set_up() {
  local kind=$1 wanted stamp
  shift
  if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "diceapp needs Python 3.11 or later as python3." >&2
    return 1
  fi
  if [[ ! -x $ROOT/.venv/bin/pip ]] && ! python3 -c 'import ensurepip' 2>/dev/null; then
    set -- "$@" python3-venv
  fi
  need_packages "$@"
  [[ -x $ROOT/.venv/bin/pip ]] || python3 -m venv "$ROOT/.venv" >&2
  wanted=$(cat "$ROOT"/scripts/requirements-*.txt)
  # The `dev` packages include those of `run`.
  for stamp in "$ROOT"/.venv/installed-{"$kind",dev}; do
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return 0
  done
  echo "Installing the pinned Python packages into .venv" >&2
  "$PYTHON" -m pip install -q -r "$ROOT/scripts/requirements-$kind.txt" >&2 </dev/null
  echo "$wanted" >"$ROOT/.venv/installed-$kind"
}
