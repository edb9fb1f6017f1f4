#include "NetcodeCodec.h"

#include "NetcodeCodecSchema.h"

bool UNetcodeCodecLibrary::LoadCodec(const FString& SchemaFile, const FNetcodeSpace& Space, FNetcodeCodec& Codec)
{
	Codec = FNetcodeCodec();
	std::optional<netcode::Schema> Schema = LoadNetcodeSchema(SchemaFile);
	if (Schema)
	{
		Codec.Schema = MakeShared<FNetcodeCodecSchema>(MoveTemp(*Schema), Space);
	}
	return Codec.Schema.IsValid();
}

FNetcodeFields UNetcodeCodecLibrary::MakeStruct(const FNetcodeCodec& Codec, FName StructName)
{
	FNetcodeFields Fields;
	if (!Codec.Schema.IsValid())
	{
		UE_LOG(LogNetcode, Warning, TEXT("The codec has not been loaded."));
	}
	else if (const FNetcodeLayout* const* Layout = Codec.Schema->Structs.Find(StructName))
	{
		Fields.CodecSchema = Codec.Schema;
		Fields.Layout = *Layout;
		Fields.Bytes = MakeShared<TArray<uint8>>(Fields.Layout->Defaults);
	}
	else
	{
		UE_LOG(LogNetcode, Warning, TEXT("The schema has no struct %s."), *StructName.ToString());
	}
	return Fields;
}

FNetcodeFields UNetcodeCodecLibrary::CopyStruct(const FNetcodeFields& Fields)
{
	if (!IsFromCodec(Fields))
	{
		return FNetcodeFields();
	}
	FNetcodeFields Copy = Fields;
	Copy.Bytes = MakeShared<TArray<uint8>>(*Fields.Bytes);
	return Copy;
}

bool UNetcodeCodecLibrary::EncodeStruct(const FNetcodeFields& Fields, const FNetcodeFields& Baseline,
                                        TArray<uint8>& Data)
{
	Data.Reset();
	const uint8* Before = nullptr;
	if (!IsFromCodec(Fields) || !FindBaseline(Baseline, Fields, Before))
	{
		return false;
	}
	const netcode::Schema& Schema = Fields.CodecSchema->Schema;
	const FNetcodeLayout& Layout = *Fields.Layout;
	Data.SetNumZeroed(Schema.max_encoded_bytes(Layout.StructIndex).value());
	const int32 Written = netcode_schema_encode(Schema.handle(), Layout.StructIndex, Fields.Bytes->GetData(), Before,
	                                            Layout.Bytes, Data.GetData(), Data.Num());
	UE_CLOG(Written < 0, LogNetcode, Warning, TEXT("Cannot encode: %s"),
	        UTF8_TO_TCHAR(netcode::last_error().message.c_str()));
	Data.SetNumZeroed(Written < 0 ? 0 : Written);
	return Written >= 0;
}

bool UNetcodeCodecLibrary::DecodeStruct(const FNetcodeCodec& Codec, FName StructName, const TArray<uint8>& Data,
                                        int32 Offset, const FNetcodeFields& Baseline, FNetcodeFields& Fields,
                                        int32& NextOffset)
{
	const bool bInside = Offset >= 0 && Offset <= Data.Num();
	UE_CLOG(!bInside, LogNetcode, Warning, TEXT("The offset %d is outside the data."), Offset);

	// Fields is written last, since it may be the baseline's own variable.
	const FNetcodeFields Decoded = MakeStruct(Codec, StructName);
	const uint8* Before = nullptr;
	int32 Taken = -1;
	if (bInside && Decoded.Layout && FindBaseline(Baseline, Decoded, Before))
	{
		Taken =
		    netcode_schema_decode(Codec.Schema->Schema.handle(), Decoded.Layout->StructIndex, Decoded.Bytes->GetData(),
		                          Before, Decoded.Layout->Bytes, Data.GetData() + Offset, Data.Num() - Offset);
	}
	Fields = Taken < 0 ? FNetcodeFields() : Decoded;
	NextOffset = Taken < 0 ? Offset : Offset + Taken;
	return Taken >= 0;
}

bool UNetcodeCodecLibrary::IsFromCodec(const FNetcodeFields& Fields)
{
	UE_CLOG(!Fields.CodecSchema.IsValid(), LogNetcode, Warning,
	        TEXT("The fields are not from MakeStruct or DecodeStruct."));
	return Fields.CodecSchema.IsValid();
}

bool UNetcodeCodecLibrary::FindBaseline(const FNetcodeFields& Baseline, const FNetcodeFields& Fields,
                                        const uint8*& Struct)
{
	if (Baseline.Layout && Baseline.Layout != Fields.Layout)
	{
		UE_LOG(LogNetcode, Warning, TEXT("The baseline is not a %s of the same codec."),
		       *Fields.Layout->Name.ToString());
		return false;
	}
	Struct = Baseline.Layout ? Baseline.Bytes->GetData() : nullptr;
	return true;
}
