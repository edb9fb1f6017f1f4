package replication_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/replication"
)

func utf16Of(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func TestTheHashIgnoresHowASchemaIsWritten(t *testing.T) {
	for name, text := range map[string]string{
		"comments":  "# a game\n" + bodySchema + "# the end",
		"CRLF":      strings.ReplaceAll(bodySchema, "\n", "\r\n"),
		"BOM":       "\ufeff" + bodySchema,
		"UTF-16":    utf16Of(bodySchema),
		"markers":   "---" + bodySchema + "---\n",
		"key order": strings.Replace(bodySchema, "type: int, min: 0, max: 100", "max: 100, min: 0, type: int", 1),
		"numbers":   strings.NewReplacer("2000", "2_000", "100", "1e2", "0.125", `"1.25e-1"`, "50", "0x32").Replace(bodySchema),
		"merge":     strings.Replace(bodySchema, "{type: int, min: 0,", "{<<: &base {type: int, min: 0, max: 5},", 1),
		"JSON": `{"tick_rate": 50, "name": "test", "records": {"Body": {"capacity": 2000, "fields": {
			"position": {"type": "vec3", "min": -512.0, "max": 512, "precision": 0.125},
			"health": {"type": "int", "min": 0, "max": 100}}}}}`,
	} {
		require.Equal(t, parse(t, bodySchema).Hash(), parse(t, text).Hash(), name)
	}
}

func TestTheHashCoversAllThatASchemaMeans(t *testing.T) {
	hashes := map[uint64]bool{parse(t, bodySchema).Hash(): true}
	for before, after := range map[string]string{
		"test": "game", "50": "60", "Body": "Ship", "2000": "2001", "health": "shield", "vec3": "vec2",
		"-512": "-511", "0.125": "0.25", "int,": "int64,", "min: 0": "min: 1",
	} {
		hashes[parse(t, strings.Replace(bodySchema, before, after, 1)).Hash()] = true
	}
	require.Len(t, hashes, 11)
}

func TestAMistakeHasItsPlaceAndCause(t *testing.T) {
	for _, c := range []struct{ before, after, message string }{
		{"tick_rate", "tickrate", `3:1: the schema has no key "tickrate"; did you mean "tick_rate"?`},
		{"tick_rate: 50\n", "", `2:1: the schema needs the key "tick_rate"`},
		{"50", "fast", `3:12: tick_rate must be a whole number from 1 to 1000, but is "fast"`},
		{"2000", "0", `6:15: capacity must be a whole number from 1 to 1000000, but is "0"`},
		{"2000\n    fields:", "1e6\n    fields:\n      name: {type: text, max: 200}", `5:3: with Body, tables and history need 1`},
		{"Body", "My Body", `5:3: "My Body" is not a valid name`},
		{"health", "position", `9:7: fields has the key "position" twice; the first is on line 8`},
		{"vec3", "vce3", `8:24: type cannot be "vce3"; did you mean "vec3"?`},
		{"records:", "messages: {Hi: {from: client}}\nrecords:", `4:12: the message Hi needs a channel, and none is declared`},
		{"vec3", "matrix", `8:24: type cannot be "matrix"; the choices are bool, int,`},
		{"type: int", "tpye: int", `9:16: the field health has no key "tpye"; did you mean "type"?`},
		{"precision", "precison", `8:51: the vec3 field position has no key "precison"; did you mean "precision"?`},
		{", precision: 0.125", "", `8:17: the vec3 field position needs the key "precision"`},
		{"0.125", "0", `8:62: precision must be above 0`},
		{"0.125", "1e-9", `8:62: a precision of 1e-09 needs more than 32 bits`},
		{"-512", ".nan", `8:35: min must be a finite number, but is ".nan"`},
		{"min: 0", "min: 100", `9:15: min must be below max, but they are 100 and 100`},
		{"max: 100", "max: 3000000000", `9:40: max must be a whole number from -2147483648 to 2147483647`},
		{"{type: int, min: 0, max: 100}", "int", `9:15: the field health must be a mapping, such as {key: value}, but is "int"`},
		{"    capacity", "\tcapacity", `6:1: this is not valid YAML: line 6 is indented with a tab`},
		{"name: ", "name:\u00a0", `3:10: this is not valid YAML: line 2 has a non-breaking space`},
		{"0.125", "0.125, predicted: true", `8:17: a predicted field needs the schema to have an input`},
		{"0.125", "0.125, tolerance: 1", `8:80: only a predicted field has a tolerance`},
		{"max: 100", "max: 100, interpolated: true", `9:15: an interpolated field must be sent, and have a float`},
		{"2000", "2000\n    predicted_by: everyone", `7:19: Body has no predicted field`},
		{"2000", "2000\n    hitbox: {at: health, radius: 1}", `7:18: "health" must name a field of Body that is not local, and is a vector`},
		{"2000", "2000\n    hitbox: {at: position}", `7:13: a hitbox needs a radius or a size`},
		{"2000", "2000\n    hitbox: {at: position, size: [1, 0, 1]}", `7:34: a hitbox's radius or size must be above 0`},
		{"records:", "lockstep: true\nrecords:", `2:1: relay_inputs and lockstep need an input`},
		{"100}", "100}\n---\nname: more", `10:1: a second YAML document begins here`},
		{bodySchema, "", ` the file is empty`},
		{bodySchema, "&a {<<: *a}", `1:1: merges are nested more than 16 deep, or in a circle`},
		{bodySchema, strings.Repeat("#", 1<<20+1), ` the file has 1048577 bytes, and the limit is 1048576`},
	} {
		_, err := replication.ParseSchema("game.yaml", []byte(strings.Replace(bodySchema, c.before, c.after, 1)))
		var mistake *replication.SchemaError
		require.ErrorAs(t, err, &mistake, c.message)
		require.Contains(t, mistake.Error(), "game.yaml:"+c.message)
	}
}

func TestAliasesCannotMultiplyWithoutEnd(t *testing.T) {
	text := "name: a\ntick_rate: 1\nrecords:\n  <<: [&m0 {}"
	for i := range 12 {
		text += fmt.Sprintf(", &m%d {<<: [%s*m%d]}", i+1, strings.Repeat(fmt.Sprintf("*m%d, ", i), 9), i)
	}
	_, err := replication.ParseSchema("game.yaml", []byte(text+"]"))
	require.ErrorContains(t, err, "with its aliases expanded")

	long := "name: a\ntick_rate: 1\nrecords:\n  <<: [&m {? " + strings.Repeat("x", 500_000) + "}" + strings.Repeat(", *m", 100_000)
	_, err = replication.ParseSchema("game.yaml", []byte(long+"]"))
	require.ErrorContains(t, err, "with its aliases expanded")
}

// FuzzSchema requires a mistake with a cause, or a schema that a session can run.
func FuzzSchema(f *testing.F) {
	f.Add(everySchema)
	f.Add(heroSchema)
	f.Add(worldSchema)
	f.Add(messageSchema)
	f.Add(patchedEverything())
	f.Add(harbourSchema)
	f.Add(nearbySchema)
	f.Add(fuzzInLockstep)
	f.Add("a: &a [*a, {b: !!int c}]\n? [x]\n: y")
	f.Fuzz(func(t *testing.T, text string) {
		schema, err := replication.ParseSchema("fuzz", []byte(text))
		if err != nil {
			require.NotEmpty(t, err.(*replication.SchemaError).Cause) //nolint:errorlint // it is promised unwrapped
			return
		}
		session, err := replication.NewSession(schema, &replication.Config{}, 0)
		require.NoError(t, err)
		for index, recordType := range schema.Describe().Records {
			_, err = session.Create(index, 0)
			require.Equal(t, recordType.Singleton, err != nil)
		}
		(&node{Session: session}).frame(0)
		require.Zero(t, session.Stats().Clamped, "a blank row is valid")
	})
}
