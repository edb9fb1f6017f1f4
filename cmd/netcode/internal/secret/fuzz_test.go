package secret

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
)

// FuzzKeyFiles reads any bytes as a key's file. It then takes them as a key, which must come back from each way of saving one.
func FuzzKeyFiles(f *testing.F) {
	const size = 32
	hexDigits := regexp.MustCompile(`^(0x)?[[:xdigit:]]+$`)
	f.Add(bytes.Repeat([]byte{0xfb, 0xff}, size/2))
	f.Add(bytes.Repeat([]byte("0f"), size))
	f.Fuzz(func(t *testing.T, data []byte) {
		key, err := decode(data, "the file", "a key", size)
		if err == nil {
			require.Len(t, key, size)
		} else {
			require.Regexp(t, `^the file is not a key: [a-z0-9, ]{1,60}$`, err.Error(), "it quotes nothing")
		}

		key = append(bytes.Clone(data), make([]byte, size)...)[:size]
		for _, text := range []string{hex.EncodeToString(key), "0x" + hex.EncodeToString(key), base64.StdEncoding.EncodeToString(key), base64.RawURLEncoding.EncodeToString(key)} {
			if hexDigits.MatchString(text) && len(text) < 2*size { // such base64 is taken for hex that has been cut short
				continue
			}
			wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text+"\r\n")))
			for _, file := range []string{text, "\ufeff" + text + "\r\n", text[:20] + "\n" + text[20:], string(wide)} {
				read, err := decode([]byte(file), "the file", "a key", size)
				require.NoError(t, err, "%q", file)
				require.Equal(t, key, read)
			}
		}
	})
}
