#!/usr/bin/env bash
# Runs the README's two commands on a clone of HEAD in a minimal Debian 12, then installs the .deb in a second one.
# usage: ci/fresh-debian.sh FOLDER [CMAKE_ARGUMENT...]    As root. MIRROR replaces debootstrap's default, and a
#                                                         CCACHE_DIR is shared with the build.
set -euo pipefail
folder=$(realpath -m "${1:?usage: ci/fresh-debian.sh FOLDER [CMAKE_ARGUMENT...]}")
shift
cd "$(dirname "$0")/.."
ci/install.sh debootstrap git

# inside ROOT COMMAND...    Its mounts are in a namespace of their own, and end with it.
inside() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec '
    mount -t proc proc "$0/proc"
    mount -t devpts devpts "$0/dev/pts"
    [[ -z ${CCACHE_DIR:-} ]] || mount --bind --mkdir "$CCACHE_DIR" "$0/root/.cache/ccache"
    exec chroot "$0" env -i --chdir "$PWD" HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
      CCACHE_BASEDIR="$PWD" CCACHE_NOHASHDIR=1 DEBIAN_FRONTEND=noninteractive "$@"' "$folder/$1" "${@:2}"
}

# The clone has this checkout's path, so that a shared cache has its objects.
fresh() {
  mkdir "$folder/$1"
  cp -a "$folder/base/." "$folder/$1"
  git clone -q "file://$PWD" "$folder/$1$PWD"
}

mkdir -p "$folder"
[[ -d $folder/base ]] || debootstrap --variant=minbase bookworm "$folder/base" ${MIRROR:+"$MIRROR"} >/dev/null

fresh builder
inside builder ci/demo.sh "$@"
inside builder ci/test.sh "$@"
inside builder ci/package.sh --tests "$@"

fresh user
cp "$folder/builder$PWD"/build/packages/*.deb "$folder/user/fxgate.deb"
inside user apt-get -qq update
inside user apt-get -qq install -y --no-install-recommends /fxgate.deb >/dev/null
inside user ci/smoke.sh /usr
