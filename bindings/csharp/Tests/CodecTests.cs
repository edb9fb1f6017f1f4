using System;
using Starts;

namespace LibNetcode.Tests
{
    internal static class CodecTests
    {
        public static void AStructIsEncodedWithNoSession()
        {
            using Schema schema = StartsSchema.Compile();
            var codec = new Codec<Order>(schema, "Order");
            var packet = new byte[codec.MaxBytes];
            var first = new Order { Plain = 1000, Name = "nine byte" };
            Order received = default;
            int whole = codec.Encode(first, packet);
            Check.Equal(whole, codec.Decode(ref received, packet));
            Check.That(received == first && received.Team == Team.Blue);

            Order second = first;
            second.Plain++;
            int delta = codec.Encode(second, packet, first);
            Check.That(delta < whole);
            Check.Equal(ErrorCode.Malformed, Check.Throws<NetcodeException>(() => codec.Decode(ref received, packet), "no baseline").Code);
            Check.Equal(delta, codec.Decode(ref received, packet, received));
            Check.That(received == second);
        }

        public static void ACodecRefusesWhatDoesNotFit()
        {
            using Schema schema = StartsSchema.Compile();
            Check.Throws<NetcodeException>(() => _ = new Codec<Order>(schema, "Odour"), "no struct");
            Check.Throws<ArgumentException>(() => _ = new Codec<Hero>(schema, "Order"), "Hero has");
            Check.Throws<NetcodeException>(() => new Codec<StartsInput>(schema, "Input").Encode(new StartsInput { Gear = 6 }, new byte[9]), "Input.gear");
            Check.Equal(1, new Codec<Ask>(schema, "Ask").Encode(default, new byte[1]));
        }
    }
}
