using System;
using System.Collections.Generic;
using System.Linq;
using Mirror;
using StandIn;
using static LibNetcode.Unity.Tests.Play;

namespace LibNetcode.Unity.Tests
{
    static class MirrorTests
    {
        public static void EachChannelCarriesItsLargestMessage()
        {
            var (server, client) = Connect();
            foreach (var channel in new[] { Channels.Reliable, Channels.Unreliable })
            {
                var message = Bytes(server.Transport.GetMaxPacketSize(channel), channel);
                server.Transport.ServerSend(1, message, channel);
                client.Transport.ClientSend(message, channel);
                Until(() => server.Data.Count > channel && client.Data.Count > channel);
                Expect.True(server.Data.Last().SequenceEqual(message) && client.Data.Last().SequenceEqual(message));
            }

            Expect.Equal("1 joined from 127.0.0.1, sent, 1 said on 0, sent, 1 said on 1", server.ToString());
            Expect.Equal("connected, sent, heard on 0, sent, heard on 1", client.ToString());
        }

        public static void EachSideHearsOfAnEndingExactlyOnce()
        {
            var (server, client) = Connect();
            server.Transport.ServerDisconnect(1);
            server.Transport.ServerDisconnect(1);
            Until(() => !client.Transport.ClientConnected());
            client.Transport.ClientDisconnect();

            client.Transport.ClientConnect(server.Transport.ServerUri());
            Until(client.Transport.ClientConnected);
            client.Transport.ClientDisconnect();
            Expect.Equal("connected, disconnected, connected, disconnected", client.ToString());
            Frames(60);
            Expect.Equal("1 joined from 127.0.0.1, 1 left, 2 joined from 127.0.0.1, 2 left", server.ToString());
            Expect.Equal(4, client.Story.Count);
        }

        public static void AServerCanStopFromInsideACallback()
        {
            var (server, client) = Connect();
            var port = server.Transport.Port;
            server.Transport.OnServerDataReceived += (id, data, channel) => server.Transport.ServerStop();
            client.Transport.ClientSend(Bytes(1));
            client.Transport.ClientSend(Bytes(2));
            Until(() => !client.Transport.ClientConnected() && IsFree(port));
            Expect.True(server.Data.Count == 1 && !server.Transport.ServerActive());
        }

        public static void ADisabledTransportHoldsItsMessagesAndItsConnection()
        {
            var (server, client) = Connect();
            client.Transport.enabled = false;
            server.Transport.ServerSend(1, Bytes(3));
            Frames(15 * 60);
            Expect.Equal(0, client.Data.Count);
            client.Transport.enabled = true;
            Frames(1);
            Expect.Equal("connected, heard on 0", client.ToString());
        }

        public static void AJoinThatFailsEndsInAnErrorAndADisconnect()
        {
            var (server, _) = Connect(settings => settings.MaxClients = 1);
            var late = new Manager();
            late.Transport.ClientConnect(server.Transport.ServerUri());
            Until(() => late.Story.Count == 2);
            Expect.Equal("Refused, disconnected", late.ToString());

            var tokenless = new Manager();
            tokenless.Transport.Settings.InsecureJoins = InsecureJoins.Never;
            tokenless.Transport.ClientConnect("127.0.0.1");
            Expect.Equal("Unexpected", tokenless.ToString());
            Frames(1);
            Expect.Equal("Unexpected, disconnected", tokenless.ToString());
            Expect.Throws("netcode://", () => late.Transport.ClientConnect(new Uri("kcp://127.0.0.1")));
        }

        public static void AnInvitationWorksOverAHostsTransport()
        {
            var (server, client) = (new Manager(), new Manager());
            (server.Transport.Settings.HostTransport, client.Transport.Settings.HostTransport) = Relay.Pair();
            server.Transport.Settings.Address = "";
            server.Transport.ServerStart();
            client.Transport.Settings.Token = server.Transport.Session.Invite(12, null, new byte[] { 34 });
            client.Transport.ClientConnect("localhost");
            Until(client.Transport.ClientConnected);
            var info = server.Transport.GetClient(1).Value;
            Expect.Equal(("1 joined from 77", 12UL, 34), (server.ToString(), info.ClientId, (int)info.UserData.ToArray()[0]));
        }

        public static void AMegabyteASecondGetsThroughByDefault()
        {
            var (server, client) = Connect();
            var message = Bytes(1_000_000 / 60);
            for (var frame = 0; frame < 180; frame++)
            {
                client.Transport.ClientSend(message);
                Frames(1);
            }
            Expect.True(server.Data.Count > 170);
        }

        internal static (Manager Server, Manager Client) Connect(Action<ConnectionSettings> change = null)
        {
            var (server, client) = (new Manager(), new Manager());
            server.Transport.Port = 0;
            change?.Invoke(server.Transport.Settings);
            change?.Invoke(client.Transport.Settings);
            server.Transport.ServerStart();
            client.Transport.Port = server.Transport.Port;
            client.Transport.ClientConnect("localhost");
            Until(client.Transport.ClientConnected);
            return (server, client);
        }

        /// <summary>Calls a transport as NetworkServer and NetworkClient do.</summary>
        internal sealed class Manager
        {
            public Manager()
            {
                Transport.OnServerConnectedWithAddress = (id, address) => Story.Add($"{id} joined from {address}");
                Transport.OnServerDataReceived = (id, data, channel) => Hear($"{id} said on {channel}", data);
                Transport.OnServerDataSent = (id, data, channel) => Story.Add("sent");
                Transport.OnServerError = (id, error, text) => Story.Add($"{id} {error}");
                Transport.OnServerDisconnected = id => Story.Add($"{id} left");
                Transport.OnClientConnected = () => Story.Add("connected");
                Transport.OnClientDataReceived = (data, channel) => Hear($"heard on {channel}", data);
                Transport.OnClientDataSent = (data, channel) => Story.Add("sent");
                Transport.OnClientError = (error, text) => Story.Add($"{error}");
                Transport.OnClientDisconnected = () => Story.Add("disconnected");
                Engine.EarlyUpdate += (Action)Transport.ServerEarlyUpdate + Transport.ClientEarlyUpdate;
                Engine.PostLateUpdate += (Action)Transport.ServerLateUpdate + Transport.ClientLateUpdate;
            }

            public MirrorTransport Transport { get; } = Add<MirrorTransport>();
            public List<string> Story { get; } = new List<string>();
            public List<byte[]> Data { get; } = new List<byte[]>();

            public override string ToString() => string.Join(", ", Story);

            void Hear(string line, ArraySegment<byte> data)
            {
                Story.Add(line);
                Data.Add(data.ToArray());
            }
        }
    }
}
