using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using StandIn;
using UnityEditor;
using UnityEngine;
using Yard;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class LifetimeTests
    {
        public static void LeavingPlayModeFreesEveryPort()
        {
            for (var round = 0; round < 3; round++)
            {
                ExpectAllToEnd(EditorApplication.ExitPlaymode);
                EditorApplication.EnterPlaymode();
            }
        }

        public static void ADomainReloadFreesEveryPort() => ExpectAllToEnd(Editor.BeginDomainReload);

        public static void EveryComponentStartsAgainAfterADomainReload()
        {
            var (host, client, mirror, gameObjects) = (Host(), Peer(), Add<MirrorTransport>(), Add<GameObjectsTransport>());
            mirror.Settings.Port = gameObjects.Settings.Port = 0;
            Editor.ReloadDomain();

            host.CompileSchema = client.CompileSchema = YardSchema.Compile;
            host.StartHost();
            client.Settings.Port = host.Session.Port;
            client.StartClient();
            Until(() => client.Session.ClientIndex >= 0);
            mirror.ServerStart();
            Expect.True(mirror.ServerActive() && gameObjects.StartServer());
        }

        public static void ADomainReloadKeepsEachSecretAsItWas()
        {
            var (peer, key) = (Peer(), Library.NewKey());
            (peer.Settings.PrivateKey, peer.Settings.Token) = (key, Array.Empty<byte>());
            Editor.ReloadDomain();
            Expect.True(peer.Settings.PrivateKey.SequenceEqual(key) && peer.Settings.ObserverKey == null && peer.Settings.Token.Length == 0);
        }

        public static void ADomainReloadLeavesNoThreadAndNoLogHook()
        {
            SessionTests.JoinByRelay(out var relay);
            for (var i = 0; i < 500 && relay.LastSender == Thread.CurrentThread; i++) Thread.Sleep(10);
            var heartbeat = relay.LastSender;
            Expect.True(heartbeat != Thread.CurrentThread);
            Expect.True(LibraryLogs());

            Editor.BeginDomainReload();
            Expect.True(!heartbeat.IsAlive && !LibraryLogs());
        }

        public static void QuittingTellsAPeerOverAHostsTransport()
        {
            var (near, far) = Relay.Pair();
            using var server = new Outsider(far);
            var client = server.Admit(settings => settings.HostTransport = near);
            Engine.Quit();
            server.Frame();
            Expect.Equal(Reason.Left, server.Endings.Single());
        }

        public static void QuittingWaitsForReliableMessages()
        {
            using var server = new Outsider();
            var client = server.Admit();
            Expect.True(client.Session.SendBytes(Session.Server, YardSchema.ChannelBulk, Bytes(30_000)));
            var outside = new Thread(() =>
            {
                for (var frame = 0; frame < 2000 && server.Endings.Count == 0; frame++, Thread.Sleep(5)) server.Frame();
            });
            outside.Start();
            Engine.Quit();
            outside.Join();
            Expect.Equal((30_000, Reason.Left), (server.BytesReceived, server.Endings.Single()));
        }

        public static void AServerThatQuitsTellsAPeerOverAHostsTransport()
        {
            var (near, far) = Relay.Pair();
            var host = Peer();
            (host.Settings.HostTransport, host.Settings.Address) = (near, "");
            host.StartHost();
            using var client = new Outsider(far, host.Session.Invite(2));
            Until(() => client.Frame().ClientIndex >= 0);
            Engine.Quit();
            client.Frame();
            Expect.Equal(Reason.ServerClosed, client.Endings.Single());
        }

        public static void ASessionOutlastsABlockingSceneLoadButNotAHang()
        {
            var (near, far) = Relay.Pair();
            using Outsider udp = new Outsider(), relayed = new Outsider(far), forsaken = new Outsider();
            var clients = new[] { udp.Admit(), relayed.Admit(settings => settings.HostTransport = near) };
            forsaken.Admit(settings => settings.MaxStall = 0.5f);

            Engine.UnloadScene();
            Stall(3.5, () => Array.ForEach(new[] { udp, relayed, forsaken }, server => server.Frame()));
            Frames(10);
            Expect.True(clients.All(client => client.Session.ClientIndex == 0) && udp.Endings.Count + relayed.Endings.Count == 0);
            Expect.Equal(Reason.TimedOut, forsaken.Endings.Single());
        }

        public static void TheTransportsOutlastABlockingSceneLoad()
        {
            var mirror = MirrorTests.Connect(settings => settings.Timeout = 2);
            var gameObjects = GameObjectsTests.Connect(settings => settings.Timeout = 2);
            var forsaken = MirrorTests.Connect(settings => (settings.Timeout, settings.MaxStall) = (2, 0));

            // One end of each goes on reading, and so would notice a silence.
            Stall(3, () =>
            {
                mirror.Server.Transport.ServerEarlyUpdate();
                gameObjects.Client.Framework.Poll();
                forsaken.Server.Transport.ServerEarlyUpdate();
            });
            Frames(10);
            Expect.Equal(("1 joined from 127.0.0.1", "connected"), (mirror.Server.ToString(), mirror.Client.ToString()));
            Expect.Equal(("Connect 1", "Connect 0"), (gameObjects.Server.ToString(), gameObjects.Client.ToString()));
            Expect.Contains("1 Timeout, 1 left", forsaken.Server.ToString());
        }

        public static void ASessionCanEndWithItsScene()
        {
            var host = Peer();
            host.KeepAcrossScenes = false;
            host.StartHost();
            var port = host.Session.Port;
            Engine.UnloadScene();
            Expect.True(IsFree(port));
        }

        // It always warns of insecure joins.
        static bool LibraryLogs()
        {
            Engine.Warnings.Clear();
            using var schema = YardSchema.Compile();
            using var server = new Session(schema, new SessionConfig { Mode = SessionMode.DedicatedServer, AllowInsecureJoins = true }, 0, "127.0.0.1:0");
            return !Engine.Warnings.IsEmpty;
        }

        static void ExpectAllToEnd(Action end)
        {
            var (host, stopping, mirror, gameObjects) = (Host(), Host(), Add<MirrorTransport>(), Add<GameObjectsTransport>());
            mirror.Settings.Port = gameObjects.Settings.Port = 0;
            mirror.ServerStart();
            gameObjects.StartServer();
            using var schema = YardSchema.Compile();
            using var forgotten = new Session(schema, new SessionConfig { Mode = SessionMode.DedicatedServer }, 0, "127.0.0.1:0");
            var sessions = new[] { host.Session, Join(host).Session, Join(stopping).Session, stopping.Session, mirror.Session, gameObjects.Session };
            var ports = sessions.Append(forgotten).Select(session => session.Port).ToList();
            stopping.Session.SendBytes(1, YardSchema.ChannelBulk, Bytes(500_000));
            stopping.Stop();
            Expect.True(!ports.Any(IsFree));

            end();
            Expect.True(ports.All(IsFree) && sessions.All(session => session.IsClosed) && !forgotten.KeepAlive());
            Expect.True(!host.IsRunning && !mirror.ServerActive() && gameObjects.Session == null);
            Frames(2);
        }

        /// <summary>A peer that is not the engine's, and so can run while that is blocked. It times out in two seconds.</summary>
        sealed class Outsider : IDisposable
        {
            readonly Relay relay;
            readonly Session session;

            public Outsider(Relay relay = null, byte[] token = null)
            {
                this.relay = relay;
                using var schema = YardSchema.Compile();
                var config = new SessionConfig { Mode = token == null ? SessionMode.DedicatedServer : SessionMode.Client, Timeout = 2 };
                (config.HostTransport, config.HostHandle) = (relay != null, relay?.Handle ?? 0);
                config.PrivateKey = Library.NewKey();
                session = new Session(schema, config, Time.realtimeSinceStartupAsDouble, relay == null ? "127.0.0.1:0" : null);
                if (token != null) session.Connect(token);
            }

            public List<Reason> Endings { get; } = new List<Reason>();

            public int BytesReceived { get; private set; }

            public NetcodeSession Admit(Action<ConnectionSettings> change = null)
            {
                var client = Peer();
                client.Settings.Token = session.Invite(1);
                change?.Invoke(client.Settings);
                client.StartClient();
                Until(() => Frame().GetClient(0) != null && client.Session.ClientIndex == 0);
                return client;
            }

            public Session Frame()
            {
                var datagram = new byte[Library.MaxDatagramBytes];
                for (int bytes; relay != null && (bytes = relay.Receive(out var from, datagram)) > 0;) session.Feed(from, datagram.AsSpan(0, bytes));
                session.Receive(Time.realtimeSinceStartupAsDouble);
                while (session.Poll(out var next))
                {
                    if (next.Type is SessionEventType.ClientLeft or SessionEventType.Disconnected) Endings.Add(next.Reason);
                    if (next.Type is SessionEventType.Bytes) BytesReceived += next.Data.Length;
                }

                session.Send();
                for (int bytes; relay != null && (bytes = session.Drain(out var to, datagram)) > 0;) relay.Send(to, datagram.AsSpan(0, bytes));
                return session;
            }

            public void Dispose() => session.Dispose();
        }
    }
}
