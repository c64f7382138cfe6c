# shellcheck shell=bash
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later
#
# What the scripts of this folder share. They run inside `with --windows`.

windows=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=x86_64-w64-mingw32ucrt
jobs=${DAPPLE_JOBS:-$(nproc)}
# Nothing here depends on Dapple's source, so all checkouts share it.
store=${DAPPLE_WORK%/*}/windows-libraries
prefix=$store/prefix
sdk=$store/sdk
export windows tools jobs store prefix sdk

# cross_setup PREFIX LAUNCHER BUILD SOURCE [OPTION...]: `meson setup` for Windows.
cross_setup() {
  local build=$3
  [[ ! -e $build/build.ninja ]] || return 0
  mkdir -p "$build"
  sed "s|@PREFIX@|$1|; s|@LAUNCHER@|$2|" "$windows/cross.ini.in" >"$build/cross.ini"
  meson setup "${@:3}" --cross-file "$build/cross.ini" --libdir lib --wrap-mode=nodownload
}
