#!/bin/bash
# Runs the portable program in an empty root and a bare one of Debian 11, and the README's two commands in one of
# Debian 13. It needs root, for chroot, and takes the committed tree.
source "$(dirname "$0")/setup.sh"

require git:git debootstrap:/usr/sbin/debootstrap
systems=$BUILD/systems
"$ROOT/scripts/portable.sh"

# bare_root RELEASE: makes it if need be, with the committed tree in a new /work.
bare_root() {
  local root=$systems/$1
  if [[ ! -e $root/complete ]]; then
    mkdir -p "$root"
    as_root debootstrap --variant=minbase "$1" "$root" >/dev/null
    as_root touch "$root/complete"
  fi
  as_root rm -rf "$root/work"
  as_root mkdir -m 777 "$root/work"
  git -C "$ROOT" archive HEAD | tar -x -C "$root/work"
}

# inside RELEASE COMMAND: the mounts are private, and end with the command.
inside() {
  # shellcheck disable=SC2016
  as_root unshare --mount sh -ec 'mount --rbind /proc "$0/proc"; mount --rbind /dev "$0/dev"
    exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -ec "cd /work; $1"' "$systems/$1" "$2"
}

as_root rm -rf "$systems/empty"
mkdir -p "$systems/empty"
tar --extract --strip-components=1 --directory "$systems/empty" --file "$BUILD"/package/gridcast-*.tar.gz
in_empty_root() { as_root /usr/sbin/chroot "$systems/empty" /bin/gridcast "$@"; }
in_empty_root init
in_empty_root render scenes/room.json -o room.png
in_empty_root test

bare_root bullseye
tar --extract --strip-components=1 --one-top-level="$systems/bullseye/work/portable" --file "$BUILD"/package/gridcast-*.tar.gz
inside bullseye 'portable/bin/gridcast test; mkdir new; cd new; ../scripts/first_steps.sh ../portable/bin/gridcast'
# Its own packages are too old to build with, so the script must give the command that helps.
{ inside bullseye scripts/demo.sh 2>&1 || true; } | grep 'micromamba create'

bare_root trixie
inside trixie "$(commands_of README.md build)
  $(commands_of docs/installing.md install)
  ~/.local/bin/gridcast test" | grep -vE '^ +Start|Passed'
