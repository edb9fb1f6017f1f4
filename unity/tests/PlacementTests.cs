using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Yard;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class PlacementTests
    {
        public static void ASceneObjectIsItsRecordOnEveryPeer()
        {
            var (crates, desyncs) = (new Dictionary<Side, RecordView[]>(), 0);
            var (host, client) = Side.Pair(YardSchema.Compile, side =>
            {
                var scene = SceneManager.CreateScene("level", default);
                crates[side] = new[] { 1, 2 }.Select(x => Crate(scene, x)).ToArray();
                Expect.True(!crates[side][0].gameObject.activeSelf);
                side.Prefab<TransformSync>("Crate");
                side.Netcode.Received += next =>
                {
                    if (next.Type == SessionEventType.LevelStarted) side.Spawner.Place(scene);
                    if (next.Type == SessionEventType.Desync) desyncs++;
                };
            });
            var (kept, broken) = (crates[client][0], crates[client][1]);
            Expect.True(client.Spawner.Find(crates[host][0].Id) == kept && kept.gameObject.activeSelf && kept.Row<Crate>().Health == 10);
            Expect.Near(new Vector3(1, 0, 0), kept.transform.position);

            var save = host.Session.Save();
            host.Session.Destroy(broken.Id);
            crates[host][0].transform.position = new Vector3(9, 0, 0);
            var dropped = host.Session.Create<Crate>();
            Frames(60);
            Expect.True(broken && !broken.gameObject.activeSelf && !crates[client].Contains(client.Spawner.Find(dropped)));
            Expect.Near(new Vector3(9, 0, 0), kept.transform.position);

            host.Session.Load(save);
            Frames(60);
            Expect.True(broken.gameObject.activeSelf && broken.Row<Crate>().Health == 20);

            // Another level in the same scene starts as the scene was.
            crates[host][0].transform.position = new Vector3(9, 0, 0);
            Frames(60);
            host.Session.ChangeLevel();
            Frames(60);
            Expect.Near(new Vector3(1, 0, 0), kept.transform.position);
            Expect.True(kept.IsHeld && desyncs == 0);
            client.Netcode.Stop();
            Frames(2);
            Expect.True(kept && !kept.gameObject.activeSelf);
        }

        public static void AnObjectKeepsItsSavedChangesThroughAPatch()
        {
            EditorApplication.ExitPlaymode();
            var scene = SceneManager.CreateScene("level", default);
            var copy = Crate(scene, 3).GetComponent<PlacedRecord>(); // which thus comes first in the scene
            var original = Crate(scene, 1).GetComponent<PlacedRecord>();
            Expect.Throws("Open and save", () => Builds.Process(scene));
            EditorSceneManager.SaveScene(scene);
            var id = copy.StoredId = original.StoredId;
            Expect.Throws("Open and save", () => Builds.Process(scene));
            EditorSceneManager.SaveScene(scene);
            Builds.Process(scene);
            Expect.True(original.StoredId == id && copy.StoredId != id);

            EditorApplication.EnterPlaymode();
            Side PlayWith(PlacedRecord placed)
            {
                var game = new Side(YardSchema.Compile);
                game.Netcode.StartStandalone();
                Frames(2);
                game.Spawner.Place(new[] { placed });
                Frames(10);
                return game;
            }

            var first = PlayWith(original);
            original.GetComponent<RecordView>().Row<Crate>().Health = 77;
            Frames(10);
            var save = first.Session.Save();

            var patched = Crate(default, 5).GetComponent<PlacedRecord>();
            (patched.name, patched.StoredId) = ("Renamed", id);
            PlayWith(patched).Session.Load(save);
            Frames(10);
            Expect.True(patched.GetComponent<RecordView>().Row<Crate>().Health == 77);
        }

        public static void CopiesThatAScriptMakesAreKnownByTheirPlaces()
        {
            var game = new Side(YardSchema.Compile);
            var copies = new[] { 1, 2 }.Select(x => Crate(default, x).GetComponent<PlacedRecord>()).ToArray();
            copies[0].StoredId = copies[1].StoredId = "the prefab's";
            game.Netcode.StartStandalone();
            Frames(2);
            game.Spawner.Place(copies);
            Until(() => copies.All(copy => copy.gameObject.activeSelf));
        }

        public static void AnObjectThatIsPlacedLateReplacesItsPrefab()
        {
            var (host, client) = Side.Pair(YardSchema.Compile, side => side.Prefab<TransformSync>("Crate"));
            var objects = new[] { Crate(default, 1), Crate(default, 1) }.Select(view => view.GetComponent<PlacedRecord>()).ToArray();
            objects[0].Key = objects[1].Key = 42;
            host.Spawner.Place(objects.Take(1));
            var id = host.Session.Find(42);
            Until(() => client.Spawner.Find(id));
            var standIn = client.Spawner.Find(id);
            Expect.Throws("in another session", () => client.Spawner.Place(objects));
            client.Spawner.Place(objects.Skip(1));
            Frames(2);
            Expect.True(!standIn && client.Spawner.Find(id).gameObject == objects[1].gameObject);
        }

        public static void ATransformIsPlacedWithItsAngleAndNeedsNoPrefab()
        {
            var game = new Side(Hangar.HangarSchema.Compile);
            var cart = Add<RecordTransform>();
            cart.transform.SetPositionAndRotation(new Vector3(1, 2, 3), Quaternion.AngleAxis(-90, Vector3.up));
            var placed = cart.gameObject.AddComponent<PlacedRecord>();
            (placed.RecordType, placed.Key) = ("Cart", 5);
            game.Netcode.StartStandalone();
            Frames(2);
            game.Spawner.Place(new[] { placed });
            Until(() => cart.gameObject.activeSelf);
            Frames(10);
            Expect.Near(new Vector3(1, 2, 3), game.Position(game.Session.Find(5)));
            Expect.Near(Vector3.forward, game.Right(game.Session.Find(5)));
        }

        public static void MistakesInPlacedObjectsAreNamed()
        {
            var game = new Side(YardSchema.Compile);
            var objects = new[] { 1, 2, 2 }.Select(x => Crate(default, x).GetComponent<PlacedRecord>()).ToArray();
            Expect.Throws("until its session has started", () => game.Spawner.Place(objects));
            game.Netcode.StartStandalone();
            Expect.Throws("have the same key", () => game.Spawner.Place(objects));
            objects[1].RecordType = "Barrel";
            Expect.Throws("no record type \"Barrel\"", () => game.Spawner.Place(objects.Take(2)));
            objects[1].RecordType = "Walker";
            Expect.Throws("is not a Yard.Crate", () => game.Spawner.Place(objects.Take(2)));
            Expect.True(game.Session.Table<Crate>().Columns.Ids.ToArray().All(id => id == 0));
        }

        static RecordView Crate(Scene scene, int x)
        {
            var sync = Add<TransformSync>();
            (sync.MovedBy, sync.transform.position) = (TransformSync.Mover.Server, new Vector3(x, 0, 0));
            sync.gameObject.AddComponent<Contents>().Health = 10 * x;
            sync.gameObject.AddComponent<PlacedRecord>().RecordType = "Crate";
            SceneManager.MoveGameObjectToScene(sync.gameObject, scene);
            return sync.GetComponent<RecordView>();
        }

        sealed class Contents : MonoBehaviour, IPlacedFields
        {
            public int Health;

            public void Fill(PlacedRow row) => row.As<Crate>().Health = Health;
        }
    }
}
