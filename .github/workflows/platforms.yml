# What a Linux machine cannot link or run by itself. Each job keeps its archives.
name: Platforms

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-and-android:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          check-latest: true
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: zig
          create-args: zig=0.15
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: packaging/build linux-x64 linux-arm64 windows-x64 android-arm64
      - name: Android's library is aligned for 16 KB pages
        run: |
          alignments=$(readelf -lW build/dist/android-arm64/lib/libnetcode.so | awk '$1 == "LOAD" {print $NF}' | sort -u)
          test "$alignments" = 0x4000
      - uses: actions/upload-artifact@v4
        with:
          name: linux-windows-android
          path: build/packages

  windows:
    needs: linux-and-android
    runs-on: windows-2022
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: linux-windows-android
      - name: MSVC builds a game against the archive, and Windows runs it
        run: |
          cmake -E tar xf libnetcode-*-windows-x64.zip
          mv libnetcode-*-windows-x64 unpacked
          cp examples/replicate.c examples/arena/arena.yaml ctest/package
          cmake -S ctest/package -B game -DWAY=find_package -DCMAKE_PREFIX_PATH="$PWD/unpacked"
          cmake --build game --config Release
          PATH="$PWD/unpacked/bin:$PATH" game/Release/game.exe

  macos-and-ios:
    runs-on: macos-15
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          check-latest: true
      - run: packaging/build macos ios
      - name: The C tests pass against the macOS archive
        run: |
          cmake -S ctest/installed -B tests -DCMAKE_PREFIX_PATH="$PWD/build/dist/macos"
          cmake --build tests --parallel
          ctest --test-dir tests --output-on-failure
      - name: A program links for iOS
        run: >
          xcrun --sdk iphoneos clang -target arm64-apple-ios15.0 -Ibuild/dist/ios/include examples/replicate.c
          build/dist/ios/lib/libnetcode.a -framework CoreFoundation -lresolv -o replicate
      - uses: actions/upload-artifact@v4
        with:
          name: macos-ios
          path: build/packages
