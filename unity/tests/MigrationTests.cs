using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;
using Yard;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class MigrationTests
    {
        public static void ASuccessorKeepsItsInstancesAndMovesThemAsTheServer()
        {
            foreach (var leave in new Action<NetcodeSession>[] { host => host.HandOver(), host => host.Stop(), Crash })
            {
                // The clients never hold the first crate, so their slots are not the server's.
                var host = NewSide();
                host.Netcode.StartHost();
                var (hidden, id) = (host.Session.Create<Crate>(), host.Session.Create<Crate>());
                host.Session.SetRoom(hidden, 0, false);
                host.Session.Row<Crate>(id).Position = new Float3(1, 2, 3);
                var (heir, follower) = (JoinAsHeir(host), Join(host));
                var (view, slot, story) = (heir.Spawner.Find(id), heir.Session.SlotOf(id), new List<string>());
                heir.Netcode.BecameHost += () => story.Add($"host {heir.Netcode.IsServer} at {view.Row<Crate>().Position.Y}");
                heir.Spawner.Spawned += spawned => story.Add($"spawned {spawned.Id == hidden} {spawned.IsRejoining}");
                foreach (var side in new[] { heir, follower }) side.Spawner.Despawned += _ => story.Add("despawned");
                follower.Netcode.BecameHost += () => story.Add("another host");

                leave(host.Netcode);
                Until(() => heir.Netcode.IsServer);
                Frames(60);
                Expect.Equal("host True at 2, spawned True True", string.Join(", ", story));
                Expect.True(!host.Netcode.IsRunning && heir.Spawner.Find(id) == view && heir.Session.SlotOf(id) != slot);
                view.transform.position = new Vector3(7, 0, 0);
                Frames(60);
                Expect.Near(new Vector3(7, 0, 0), follower.Position(id));
            }
        }

        public static void AnInstanceGoesIfTheNewHostLacksItsRecord()
        {
            // The heir's copy of the world is renewed every six frames, so some of these records are newer than its last.
            var lacked = 0;
            for (var wait = 0; wait < 6; wait++)
            {
                var host = NewSide();
                host.Netcode.StartHost();
                var heir = JoinAsHeir(host);
                var story = "";
                heir.Spawner.Despawned += view => story += $"{view.Drawn<Crate>().Health} {view.IsRejoining}";

                Frames(wait);
                var id = host.Session.Create<Crate>();
                host.Session.Row<Crate>(id).Health = 5;
                Until(() => heir.Session.Holds(id));
                Crash(host.Netcode);
                Until(() => heir.Spawner.Find(id));
                Until(() => heir.Netcode.IsServer);
                var isKept = heir.Session.Holds(id);
                Expect.Equal(isKept ? "" : "5 True", story);
                Expect.True(!heir.Spawner.Find(id) != isKept);
                if (!isKept) lacked++;
            }
            Expect.True(lacked > 0);
        }

        public static void QuittingHandsOverTheLastMessages()
        {
            var host = NewSide();
            host.Netcode.StartHost();
            var (heir, id) = (JoinAsHeir(host), host.Session.Create<Crate>());
            host.Netcode.Received += next =>
            {
                if (next.Type == SessionEventType.Bytes) host.Session.Row<Crate>(id).Health = next.Data.Length;
            };

            // The heir stands for another process, which runs while the host's engine is blocked.
            host.Netcode.BeforeTicks += () =>
            {
                Engine.SkippedSeconds += 1.0 / 60;
                Engine.Message(heir.Netcode, "Update");
                Engine.Message(heir.Netcode, "LateUpdate");
            };
            heir.Session.SendBytes(Session.Server, YardSchema.ChannelBulk, Bytes(42));
            Engine.Message(host.Netcode, "OnApplicationQuit");
            Expect.True(!host.Netcode.IsRunning);
            Until(() => heir.Netcode.IsServer);
            Expect.Equal(42, heir.Session.Row<Crate>(id).Health);
            Expect.Throws("no game to hand over", () => host.Netcode.HandOver());
        }

        public static void ASuccessorTakesOverOnTheApplicationsTransport()
        {
            var (near, far) = Relay.Pair();
            var (host, heir) = (NewSide(), NewSide());
            (host.Netcode.Settings.HostTransport, host.Netcode.Settings.Address) = (near, "");
            host.Netcode.StartHost();
            (heir.Netcode.Settings.HostTransport, heir.Netcode.Settings.Token) = (far, host.Session.Invite(2));
            heir.Netcode.StartClient();
            Frames(60);
            NameAsHeir(host, heir);
            host.Netcode.HandOver();
            Until(() => heir.Netcode.IsServer && !host.Netcode.IsRunning);

            host.Netcode.Settings.Token = heir.Session.Invite(3);
            host.Netcode.StartClient();
            Until(() => host.Session.ClientIndex >= 0);
        }

        static void Crash(NetcodeSession host)
        {
            host.Session.SetConditions(new Conditions { Loss = 1 });
            host.Stop();
        }

        static Side NewSide(ushort port = 0)
        {
            var side = new Side(YardSchema.Compile, port);
            side.Prefab<TransformSync>("Crate").MovedBy = TransformSync.Mover.Server;
            return side;
        }

        static Side Join(Side host)
        {
            var client = NewSide(host.Session.Port);
            client.Netcode.StartClient();
            Until(() => client.Session.ClientIndex >= 0);
            Frames(60);
            return client;
        }

        static Side JoinAsHeir(Side host) => NameAsHeir(host, Join(host));

        static Side NameAsHeir(Side host, Side heir)
        {
            host.Session.AddSuccessor(heir.Session.ClientIndex);
            Until(() => host.Session.GetSuccessorStatus(heir.Session.ClientIndex) == SuccessorStatus.Ready);
            return heir;
        }
    }
}
