using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Unity.Netcode;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class GameObjectsTests
    {
        public static void EveryDeliveryCarriesTheLargestUnfragmentedMessage()
        {
            var (server, client) = Connect();
            foreach (NetworkDelivery delivery in Enum.GetValues(typeof(NetworkDelivery)))
            {
                var message = new ArraySegment<byte>(Bytes(1400, (int)delivery), 8, 1296);
                server.Transport.Send(1, message, delivery);
                client.Transport.Send(client.Transport.ServerClientId, message, delivery);
                Until(() => server.Data.Count > (int)delivery && client.Data.Count > (int)delivery);
                Expect.True(server.Data.Last().SequenceEqual(message) && client.Data.Last().SequenceEqual(message));
            }
        }

        public static void WhatTheManagerSendsAfterLateUpdateLeavesInThatFrame()
        {
            var (server, client) = Connect();
            Frames(10);
            void Send() => client.Transport.Send(0, Bytes(10), NetworkDelivery.Unreliable);
            Engine.PostLateUpdate += Send;
            Frames(2);
            Expect.Equal(1, server.Data.Count);
        }

        public static void ReliableKindsShareOneOrderOverABadNetwork()
        {
            var (server, client) = Connect();
            client.Transport.Session.SetConditions(new Conditions { Latency = 0.05, Loss = 0.1, Reorder = 0.1 });
            var messages = Enumerable.Range(0, 60).Select(i => Bytes(i == 20 ? 200_000 : 100 + i, i)).ToList();
            for (var i = 0; i < messages.Count; i++) server.Transport.Send(1, messages[i], NetworkDelivery.Reliable + i % 3);
            Until(() => client.Data.Count == messages.Count);
            Expect.True(messages.Zip(client.Data, Enumerable.SequenceEqual).All(same => same));

            // The round trip is smoothed, and a client measures it only by what it sends.
            for (var frame = 0; frame < 60; frame++)
            {
                client.Transport.Send(0, Bytes(10), NetworkDelivery.Reliable);
                Frames(1);
            }
            Expect.True(client.Transport.GetCurrentRtt(0) is >= 100 and < 400);
        }

        public static void ADisconnectedClientGetsItsReasonAndItsIdIsNotReused()
        {
            var (server, client) = Connect();
            client.Transport.Send(0, Bytes(5), NetworkDelivery.Reliable);
            server.Transport.Send(1, Bytes(7), NetworkDelivery.Reliable);
            server.Transport.DisconnectRemoteClient(1);
            Until(() => client.Story.Count == 3);
            Expect.Equal(("Connect 0, Data 0, Disconnect 0", Reason.Kicked), (client.ToString(), client.Transport.LastReason));
            Frames(10);

            var next = server.Admit(6);
            server.Transport.Send(1, Bytes(9), NetworkDelivery.Reliable);
            Frames(10);
            Expect.Equal(("Connect 1, Connect 2", "Connect 0"), (server.ToString(), next.ToString()));
            Expect.Equal((null, 6UL), (server.Transport.GetClient(1)?.ClientId, server.Transport.GetClient(2)?.ClientId));
        }

        public static void LastMessagesOutliveAShutdownOnEitherSide()
        {
            var (server, client) = Connect();
            client.Transport.Send(0, Bytes(30_000), NetworkDelivery.ReliableFragmentedSequenced);
            client.Transport.DisconnectLocalClient();
            client.Transport.Shutdown();
            Until(() => server.Story.Count == 3);
            Expect.Equal(("Connect 1, Data 1, Disconnect 1", "Connect 0, Disconnect 0"), (server.ToString(), client.ToString()));

            var (next, port) = (server.Admit(6), server.Transport.Session.Port);
            server.Transport.Send(2, Bytes(30_000), NetworkDelivery.ReliableFragmentedSequenced);
            server.Transport.DisconnectRemoteClient(2);
            server.Transport.Shutdown();
            Until(() => next.Story.Count == 3 && IsFree(port));
            Expect.Equal("Connect 0, Data 0, Disconnect 0", next.ToString());
        }

        public static void AFailureToStartOrToJoinIsReported()
        {
            var (server, _) = Connect();
            var other = new Manager();
            other.Transport.Settings.Port = server.Transport.Session.Port;
            Expect.True(!other.Transport.StartServer());
            Expect.Logged("in use");

            Expect.True(other.Transport.StartClient());
            Until(() => other.Story.Count > 0);
            Expect.Equal(("Disconnect 0", Reason.NoAnswer), (other.ToString(), other.Transport.LastReason));
        }

        public static void AReliableMessageThatCannotBeSentEndsTheConnection()
        {
            var (server, client) = Connect();
            client.Transport.Send(0, Bytes(20_000), NetworkDelivery.Unreliable);
            Expect.Logged("20000 bytes is over the limit");
            var large = Bytes(1 << 20);
            for (var i = 0; i < 10; i++) server.Transport.Send(1, large, NetworkDelivery.ReliableFragmentedSequenced);
            Until(() => server.Story.Count == 2 && client.Story.Last() == "Disconnect 0");
            Expect.Equal(Reason.TooSlow, server.Transport.LastReason);

            var next = server.Admit(6);
            next.Transport.Send(0, Bytes(large.Length + 1), NetworkDelivery.ReliableFragmentedSequenced);
            Expect.Logged("over the limit");
            Until(() => next.Story.Last() == "Disconnect 0" && server.Story.Last() == "Disconnect 2");
        }

        public static void AFramesReliableMessagesAreNotMergedPastTheLimit()
        {
            var (server, client) = Connect();
            server.Framework.SendTogether(1, Enumerable.Repeat(Bytes(400_000), 3));
            Until(() => client.Story.Count == 3 || client.Story.Last() == "Disconnect 0");
            Expect.Equal(("Connect 0, Data 0, Data 0", 1_200_032), (client.ToString(), client.Data.Sum(batch => batch.Length)));
        }

        public static void DisconnectsDoNotHoldUpTheOtherPlayers()
        {
            var (server, stayer) = Connect();
            var leavers = new[] { server.Admit(6), server.Admit(7), server.Admit(8) };
            foreach (var leaver in leavers) leaver.Transport.Session.Disconnect();
            stayer.Transport.Send(0, Bytes(10), NetworkDelivery.Unreliable);
            stayer.Transport.Session.Send();
            server.Story.Clear();
            Until(() => server.Story.Count > 0);
            Expect.Equal("Data 1, Disconnect 2, Disconnect 3, Disconnect 4", string.Join(", ", server.Story.OrderBy(line => line)));
        }

        public static void TheManagerLearnsWhyAConnectionEnded()
        {
            var (server, client) = Connect(settings => settings.Timeout = 2);
            server.Transport.Session.Kick(0, 0, "cheating");
            Until(() => client.Story.Last() == "Disconnect 0");
            Expect.Equal("[ClosedByRemote] cheating", client.Framework.DisconnectReason);

            var next = server.Admit(6);
            server.Transport.Session.SetConditions(new Conditions { Loss = 1 });
            Until(() => next.Story.Last() == "Disconnect 0");
            Expect.Contains("[ProtocolTimeout]", next.Framework.DisconnectReason);
        }

        public static void AMegabyteASecondGetsThroughByDefault()
        {
            var (server, client) = Connect();
            var message = Bytes(1_000_000 / 60);
            for (var frame = 0; frame < 180; frame++)
            {
                server.Transport.Send(1, message, NetworkDelivery.ReliableFragmentedSequenced);
                Frames(1);
            }
            Expect.True(client.Data.Count > 170);
        }

        internal static (Manager Server, Manager Client) Connect(Action<ConnectionSettings> change = null)
        {
            var server = new Manager();
            (server.Transport.Settings.Port, server.Transport.Settings.InsecureJoins) = (0, InsecureJoins.Never);
            change?.Invoke(server.Transport.Settings);
            Expect.True(server.Transport.StartServer());
            return (server, server.Admit(5));
        }

        /// <summary>A transport, its NetworkManager, and what that has heard.</summary>
        internal sealed class Manager
        {
            public Manager() => Framework.Drive(Transport, Handle);

            public NetworkManager Framework { get; } = Add<NetworkManager>();
            public GameObjectsTransport Transport { get; } = Add<GameObjectsTransport>();
            public List<string> Story { get; } = new List<string>();
            public List<byte[]> Data { get; } = new List<byte[]>();

            public Manager Admit(ulong clientId)
            {
                var (client, before) = (new Manager(), Story.Count);
                client.Transport.Settings.Token = Transport.Session.Invite(clientId);
                Expect.True(client.Transport.StartClient());
                Until(() => client.Story.Count > 0 && Story.Count > before);
                return client;
            }

            public override string ToString() => string.Join(", ", Story);

            void Handle(NetworkEvent kind, ulong id, ArraySegment<byte> payload, float time)
            {
                Story.Add($"{kind} {id}");
                if (kind == NetworkEvent.Data) Data.Add(payload.ToArray());
            }
        }
    }
}
