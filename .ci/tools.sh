#!/usr/bin/env bash
# Installs what the checks need. `run` and `platforms` source it.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/curtainfire-ci

# from_debian PACKAGE...: installs those that are missing.
from_debian() {
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    local as_root=()
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
}

# from_conda_forge NAME PACKAGE...: installs the packages under $tools/NAME, unless they are there.
from_conda_forge() {
  [[ -d $tools/$1/bin ]] || micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:2}"
}
