// Encoding with no session.
#include "Editor.h"
#include "NetcodeCodec.h"

using UCodec = UNetcodeCodecLibrary;

TEST(AStructIsEncodedWholeOrAsADelta)
{
	FNetcodeCodec Sender, Receiver;
	EXPECT(UCodec::LoadCodec(TEXT("game.yaml"), {}, Sender) && UCodec::LoadCodec(TEXT("game.yaml"), {}, Receiver));
	const FNetcodeFields Ship = UCodec::MakeStruct(Sender, "ship");
	EXPECT(UFields::GetInt(Ship, "Health") == 100 && UFields::SetLocation(Ship, "position", {100, 200, 300}));
	TArray<uint8> Packet, Delta;
	EXPECT(UCodec::EncodeStruct(Ship, {}, Packet));
	const int32 Whole = Packet.Num();
	const FNetcodeFields Baseline = UCodec::CopyStruct(Ship);
	EXPECT(UFields::SetInt(Ship, "Health", 99) && UCodec::EncodeStruct(Ship, Baseline, Delta) && Delta.Num() < Whole);
	Packet.Append(Delta.GetData(), Delta.Num());

	FNetcodeFields Received;
	int32 Offset = 0;
	EXPECT(UCodec::DecodeStruct(Receiver, "Ship", Packet, Offset, {}, Received, Offset) && Offset == Whole);
	EXPECT(UFields::GetInt(Received, "Health") == 100);
	EXPECT(UCodec::DecodeStruct(Receiver, "Ship", Packet, Offset, Received, Received, Offset));
	Receiver = {};
	EXPECT(Offset == Packet.Num() && UFields::GetInt(Received, "Health") == 99 &&
	       UFields::GetLocation(Received, "position").Equals({100, 200, 300}));

	for (const char* Name : {"Input", "Wave", "OrderResponse"})
	{
		EXPECT(UCodec::EncodeStruct(UCodec::MakeStruct(Sender, Name), {}, Packet) &&
		       UCodec::DecodeStruct(Sender, Name, Packet, 0, {}, Received, Offset));
	}
	EXPECT(UFields::GetBool(Received, "ok") && StandIn::Log.empty());
}

TEST(TheCodecRefusesWrongStructsAndData)
{
	FMatch Match;
	Match.Start();
	FNetcodeCodec Codec;
	EXPECT(!UCodec::LoadCodec(TEXT("missing.yaml"), {}, Codec) && Logged("Cannot read"));
	EXPECT(!UFields::HasFields(UCodec::MakeStruct(Codec, "Ship")) && Logged("not been loaded"));
	EXPECT(UCodec::LoadCodec(TEXT("game.yaml"), {}, Codec));
	EXPECT(!UFields::HasFields(UCodec::MakeStruct(Codec, "Boat")) && Logged("no struct"));

	const FNetcodeFields Ship = UCodec::MakeStruct(Codec, "Ship");
	TArray<uint8> Data;
	EXPECT(!UCodec::EncodeStruct(Ship, UCodec::MakeStruct(Codec, "Crate"), Data) && Logged("baseline is not"));
	EXPECT(!UCodec::EncodeStruct(Match.Host->GetRecordFields(Match.Host->CreateRecord("Ship")), {}, Data) &&
	       Logged("not from MakeStruct"));
	EXPECT(!Match.Host->Respond(1, UCodec::MakeStruct(Codec, "OrderResponse")) && Logged("of this session"));
	EXPECT(UFields::SetVector(Ship, "position", {std::nan(""), 0, 0}) && !UCodec::EncodeStruct(Ship, {}, Data) &&
	       Logged("position") && Data.Num() == 0);
	EXPECT(UFields::SetVector(Ship, "position", {1, 2, 3}) && UCodec::EncodeStruct(Ship, {}, Data));

	FNetcodeFields Received;
	int32 Next = 0;
	EXPECT(!UCodec::DecodeStruct(Codec, "Ship", Data, Data.Num() + 1, {}, Received, Next) && Logged("outside"));
	Data.SetNumZeroed(Data.Num() - 1);
	EXPECT(!UCodec::DecodeStruct(Codec, "Ship", Data, 0, {}, Received, Next) && StandIn::Log.empty());
	EXPECT(!UFields::HasFields(Received) && Next == 0);
}
