"""Tests the tarball, from a build folder that has a marked file in place of each platform's library and tool."""

import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path, PurePosixPath

import yaml
from assemblies import plan

UNITY = Path(__file__).resolve().parent.parent
TOOL = Path(os.environ["BUILD"]) / "bin/netcode"

# What is built, and where the package has it.
BINARIES = {
    "dist/linux-x64/lib/libnetcode.so.1": "Plugins/linux-x64/libnetcode.so",
    "dist/windows-x64/bin/netcode.dll": "Plugins/windows-x64/netcode.dll",
    "dist/windows-x64/bin/netcode.exe": "Tools~/windows-x64/netcode.exe",
    "dist/macos/lib/libnetcode.1.dylib": "Plugins/macos/libnetcode.dylib",
    "dist/macos/bin/netcode": "Tools~/macos/netcode",
    "dist/android-arm64/lib/libnetcode.so": "Plugins/android-arm64/libnetcode.so",
    "dist/ios/lib/libnetcode.a": "Plugins/ios/libnetcode.a",
}

# Games' scenes, prefabs and assets refer to these. They must never change.
GUIDS = {
    "Editor/SchemaImporter.cs": "9623c91ba9ffd2c2f08b82c9cf4ec5b0",
    "Physics/2D/NetcodePhysics2D.cs": "83d593785f195f2557685486b32a561f",
    "Physics/2D/RecordBody2D.cs": "b729ff9b056f823bc44f74e6b7d24533",
    "Physics/3D/NetcodePhysics3D.cs": "92de67cc40db998ac75a0c8f60c729e4",
    "Physics/3D/RecordBody3D.cs": "137921baec1a32a58c7f785706b89ed4",
    "Runtime/NetcodeSession.cs": "483a3759809df3f7dc7a28eaabf1c8df",
    "Runtime/NetcodeSpawner.cs": "69018c2ef373ba2900dd6532db1bc7af",
    "Runtime/RecordTransform.cs": "e0cdf82a05f83bb0672f387dc2bdb587",
    "Runtime/RecordView.cs": "57113bab036a055ccc7a89c7f3416368",
    "Runtime/SchemaAsset.cs": "81e139af89573baf7691edc55ed867ce",
    "Runtime/TransformSync.cs": "c2e2abc9ffce3fc774c60d1d7ed1440a",
    "Transports/GameObjects/GameObjectsTransport.cs": "bab0875d794698e0f65dcb91fb47f52c",
    "Transports/Mirror/MirrorTransport.cs": "9a4edfd50a4fc21783529551d0457b69",
}


class PackageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.build = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.build)
        for name in [*BINARIES, "lib/libnetcode.so.1", "bin/netcode"]:
            (self.build / name).parent.mkdir(parents=True, exist_ok=True)
            (self.build / name).write_text(name)
        (self.build / "bin/netcode").write_text(f'#!/bin/sh\nexec "{TOOL}" "$@"\n')
        (self.build / "bin/netcode").chmod(0o755)

    def run_script(self) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {"BUILD": str(self.build)}
        return subprocess.run([UNITY / "package"], env=environment, capture_output=True, text=True, check=False)

    def tarball(self) -> Path:
        result = self.run_script()
        self.assertEqual(result.returncode, 0, result.stderr)
        return Path(result.stdout.strip())

    def files(self) -> dict[str, bytes]:
        with tarfile.open(self.tarball()) as tar:
            return {m.name.removeprefix("package/"): data.read() for m in tar if (data := tar.extractfile(m))}

    def test_each_library_is_for_its_own_platform_alone(self) -> None:
        files = self.files()
        for source, path in BINARIES.items():
            self.assertEqual(files[path].decode(), source)
        enabled = {}
        for path in filter(lambda path: path.startswith("Plugins"), BINARIES.values()):
            entries = yaml.safe_load(files[path + ".meta"])["PluginImporter"]["platformData"]
            enabled[path.split("/")[1]] = [
                entry["second"]["settings"].get("OS") or next(iter(entry["first"].values()))
                for entry in entries
                if entry["second"]["enabled"]
            ]
        expected = {
            "linux-x64": ["Linux", "Linux64"],
            "windows-x64": ["Windows", "Win64"],
            "macos": ["OSX", "OSXUniversal"],
            "android-arm64": ["Android"],
            "ios": ["iOS"],
        }
        self.assertEqual(enabled, expected)

    def test_with_nothing_in_dist_it_has_the_hosts_library(self) -> None:
        shutil.rmtree(self.build / "dist")
        libraries = [data for path, data in self.files().items() if path.endswith((".so", ".dll", ".dylib", ".a"))]
        self.assertEqual(libraries, [b"lib/libnetcode.so.1"])

    def test_an_editors_library_needs_its_tool(self) -> None:
        (self.build / "dist/macos/bin/netcode").unlink()
        result = self.run_script()
        self.assertEqual(result.returncode, 1)
        self.assertIn("macos has no bin/netcode", result.stderr)

    def test_every_asset_and_folder_has_its_own_stable_guid(self) -> None:
        files = self.files()
        guids = {path[:-5]: data.split()[3].decode() for path, data in files.items() if path.endswith(".meta")}
        self.assertEqual(len(set(guids.values())), len(guids))
        self.assertEqual({path: guids[path] for path in GUIDS}, GUIDS)
        for path in files:
            if "~" not in path and not path.endswith(".meta"):
                self.assertLessEqual({path, *map(str, PurePosixPath(path).parents[:-1])}, guids.keys())

    def test_the_same_inputs_give_the_same_tarball(self) -> None:
        self.assertEqual(self.tarball().read_bytes(), self.tarball().read_bytes())

    def test_the_manifest_names_the_tarball_and_its_sample(self) -> None:
        files = self.files()
        manifest = json.loads(files["package.json"])
        self.assertEqual(self.tarball().name, f"{manifest['name']}-{manifest['version']}.tgz")
        self.assertIn(manifest["samples"][0]["path"] + "/Arena.g.cs", files)

    def test_an_optional_part_is_compiled_only_beside_its_framework_or_module(self) -> None:
        def extras(*present: str) -> list[str]:
            names = {step[0] for step in plan(UNITY / "com.libnetcode.netcode", set(present))}
            return sorted(names - {"LibNetcode", "LibNetcode.Unity", "LibNetcode.Unity.Editor"})

        self.assertEqual(extras(), [])
        self.assertEqual(extras("com.unity.netcode.gameobjects@1.4.0"), [])
        self.assertEqual(extras("com.unity.netcode.gameobjects@1.5.1"), ["LibNetcode.Unity.GameObjects"])
        self.assertEqual(extras("MIRROR"), ["LibNetcode.Unity.Mirror"])
        self.assertEqual(extras("com.unity.modules.physics@1.0.0"), ["LibNetcode.Unity.Physics3D"])
        self.assertEqual(extras("com.unity.modules.physics2d@1.0.0"), ["LibNetcode.Unity.Physics2D"])
