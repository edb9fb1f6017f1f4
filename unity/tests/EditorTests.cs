using System.IO;
using System.Linq;
using System.Xml.Linq;
using StandIn;
using UnityEditor;
using Yard;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class EditorTests
    {
        public static void ImportingASchemaGivesAnAssetAndItsCode()
        {
            var host = Add<NetcodeSession>();
            (host.SchemaAsset, host.Settings.Port) = (Import("My Game.netcode", File.ReadAllText("Yard.netcode")), 0);
            Expect.Contains("struct Crate", File.ReadAllText("Assets/My Game.g.cs"));
            host.StartHost();
            Join(host);

            AssetDatabase.MoveAsset("Assets/My Game.netcode", "Assets/Moved.netcode");
            Expect.True(File.Exists("Assets/Moved.g.cs") && !File.Exists("Assets/My Game.g.cs"));
        }

        public static void AMistakeIsLoggedAndTheLastGoodCodeStays()
        {
            var text = File.ReadAllText("Yard.netcode");
            Import("Game.netcode", text);
            var broken = Import("Game.netcode", text.Replace("vec3", "vec9"));
            Expect.Logged("Assets/Game.netcode:12:");
            Expect.Contains("struct Crate", File.ReadAllText("Assets/Game.g.cs"));
            Expect.Throws("vec9", () => broken.Compile());

            File.WriteAllText("Assets/Game.g.cs", "class Mine {}");
            Import("Game.netcode", text);
            Expect.Logged("was not written by netcode gen");
        }

        public static void AnAndroidBuildAsksOnceForTheInternet()
        {
            const string manifest = "Assets/unityLibrary/src/main/AndroidManifest.xml";
            XNamespace android = "http://schemas.android.com/apk/res/android";
            Directory.CreateDirectory(Path.GetDirectoryName(manifest));
            File.WriteAllText(manifest, $"<manifest xmlns:android='{android}'><uses-permission android:name='CAMERA'/><application/></manifest>");
            for (var build = 0; build < 2; build++) Builds.Finish(BuildTarget.Android, "Assets/unityLibrary");
            var asked = XDocument.Load(manifest).Root.Elements("uses-permission").Select(element => (string)element.Attribute(android + "name"));
            Expect.Equal("android.permission.INTERNET CAMERA", string.Join(" ", asked));
        }

        public static void AnIosBuildLinksTheResolver()
        {
            File.WriteAllText("Assets/project.pbxproj", "");
            Builds.Finish(BuildTarget.iOS, "Assets");
            Expect.Equal("UnityFramework OTHER_LDFLAGS -lresolv", File.ReadAllLines("Assets/project.pbxproj").Single());
        }

        public static void TheWindowStartsAHostAndShowsItLive()
        {
            EditorApplication.ExitPlaymode();
            var window = Editor.OpenWindow("Window/libnetcode/Session");
            Expect.Contains("Add a Netcode Session", Editor.Draw(window));
            var host = Peer();
            Editor.Draw(window, "Host");
            Expect.True(EditorApplication.isPlaying && host.Session.ClientIndex == 0);

            var id = host.Session.Create<Crate>(Join(host).Session.ClientIndex);
            host.Session.Row<Crate>(id).Label = "apples";
            host.Session.Row<Crate>(id).Position = new Float3(1, 2.5f, 3);
            var text = Editor.Draw(window, "Crate: 1 of 8", $"{id}, of player 1");
            var parts = new[]
            {
                $"ListenServer: port {host.Session.Port}, level 1", "Player 1: id", "Server: round trip", "position: 1, 2.5, 3", "health: 100",
                "wood: pine", "marks: fragile, heavy", "label: apples",
            };
            foreach (var part in parts) Expect.Contains(part, text);

            Editor.Draw(window, "Stop");
            Expect.True(!host.IsRunning);
        }

        public static void TheWindowStartsAClient()
        {
            var (client, window) = (Peer(), Editor.OpenWindow("Window/libnetcode/Session"));
            client.Settings.Port = Host().Session.Port;
            Editor.Draw(window, "Client");
            Expect.Contains("Client: not connected", Editor.Draw(window));
            Until(() => client.Session.ClientIndex == 1);
        }

        static SchemaAsset Import(string name, string text)
        {
            File.WriteAllText("Assets/" + name, text);
            AssetDatabase.ImportAsset("Assets/" + name);
            return AssetDatabase.LoadAssetAtPath<SchemaAsset>("Assets/" + name);
        }
    }
}
