#!/bin/sh
# installed.sh PREFIX
# A game outside the checkout runs against an installed library, found by CMake and by pkg-config.
# shellcheck source=ctest/package/project.sh
. "$(dirname "$0")/project.sh"
prefix=$1

"$prefix/bin/netcode" --version
(cd "$source/include" && find . -name '*.h' -o -name '*.hpp') | while read -r header; do
    cmp "$source/include/$header" "$prefix/include/$header"
done
grep -q "^==== golang.org/x/crypto ====" "$prefix/share/doc/libnetcode/NOTICES"
grep -q "The Go Authors" "$prefix/share/doc/libnetcode/NOTICES"
play find_package -DCMAKE_PREFIX_PATH="$prefix"

echo "-- pkg-config"
need pkg-config
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name netcode.pc)")
export PKG_CONFIG_PATH
# shellcheck disable=SC2046 # the flags are several words
"${CC:-cc}" "$scratch/game/echo.c" $(pkg-config --cflags --libs netcode) \
    -Wl,-rpath,"$(pkg-config --variable=libdir netcode)" -o "$scratch/echo"
"$scratch/echo"
