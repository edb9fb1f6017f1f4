package edit

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/libnetcode/libnetcode/replication"
)

// starter is the text of a file that does not exist yet, whose version is "".
const starter = "name: game\ntick_rate: 60\n"

var onlyComments = regexp.MustCompile(`^(\s*#[^\r\n]*)+\s*$`)

var errChanged = errors.New("the file has changed since the page loaded it, and is left as it is")

// file is the schema on disk.
type file struct {
	path   string
	saving sync.Mutex
}

// contents is a file as it was at one moment.
type contents struct {
	text, version string
	encoding      encoding
	mode          fs.FileMode
}

func versionOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (f *file) load() (*contents, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if target, err := os.Readlink(f.path); err == nil { // a save would replace the link
			return nil, fmt.Errorf("%s is a link to %s, which does not exist", f.path, target)
		}
		_, err = os.Stat(filepath.Dir(f.path))
		return &contents{text: starter}, err
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", f.path)
	case info.Size() > replication.MaxSchemaBytes:
		return nil, fmt.Errorf("%s: the file is over the limit of %d bytes", f.path, replication.MaxSchemaBytes)
	}
	data, err := os.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	c := &contents{version: versionOf(data), encoding: encodingOf(data), mode: info.Mode().Perm()}
	c.text = c.encoding.decode(data)
	if strings.Contains(c.text, "\r") && !strings.Contains(c.text, "\n") {
		c.encoding.returns = true
		c.text = strings.ReplaceAll(c.text, "\r", "\n")
	}
	if !bytes.Equal(c.encoding.encode(c.text), data) {
		return nil, fmt.Errorf("%s is neither UTF-8 nor UTF-16", f.path)
	}
	if isBlank(c.text) {
		c.text = starter
	} else if onlyComments.MatchString(c.text) {
		c.text = withStarter(c.text)
	}
	return c, nil
}

func withStarter(comments string) string {
	text := strings.TrimRight(comments, " \t\r\n") + "\n" + starter
	if strings.Contains(comments, "\r\n") {
		return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
	}
	return text
}

// save replaces the file in one step if it still has a version, and returns its new one.
func (f *file) save(text, version string) (string, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	old, err := f.expect(version)
	if err != nil {
		return "", err
	} else if version != "" && old.mode&0o200 == 0 { // which is how some version control marks a file that is not checked out
		return "", fmt.Errorf("%s is read-only", f.path)
	}
	data := old.encoding.encode(text)
	if _, err := replication.ParseSchema(f.path, data); err != nil {
		return "", err
	}

	target := f.path
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	next, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".netcode-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(next.Name()) }() // after the rename there is nothing to remove
	if version != "" {
		err = next.Chmod(old.mode)
	}
	_, unwritten := next.Write(data)
	if err = errors.Join(err, unwritten, next.Sync(), next.Close()); err != nil {
		return "", err
	}
	if _, err := f.expect(version); err != nil { // again, since a sync can be slow
		return "", err
	}
	return versionOf(data), os.Rename(next.Name(), target)
}

// saveCopy writes a draft, even one with a mistake, to a new file beside this one, and returns its name.
func (f *file) saveCopy(text string) (string, error) {
	old, err := f.load()
	if err != nil {
		return "", err
	}
	extension := filepath.Ext(f.path)
	copied, err := os.CreateTemp(filepath.Dir(f.path), strings.TrimSuffix(filepath.Base(f.path), extension)+".mine-*"+extension)
	if err != nil {
		return "", err
	}
	_, err = copied.Write(old.encoding.encode(text))
	return filepath.Base(copied.Name()), errors.Join(err, copied.Sync(), copied.Close())
}

func (f *file) expect(version string) (*contents, error) {
	c, err := f.load()
	if err == nil && c.version != version {
		return nil, errChanged
	}
	return c, err
}

// encoding is a file's byte-order mark, and for UTF-16 its order.
type encoding struct {
	mark  string
	order binary.ByteOrder
	// returns is whether its lines end in a carriage return alone. In a draft they end in a line feed.
	returns bool
}

func encodingOf(data []byte) encoding {
	for _, e := range []encoding{{mark: "\ufeff"}, {mark: "\xff\xfe", order: binary.LittleEndian}, {mark: "\xfe\xff", order: binary.BigEndian}} {
		if bytes.HasPrefix(data, []byte(e.mark)) {
			return e
		}
	}
	return encoding{}
}

func (e encoding) decode(data []byte) string {
	data = data[len(e.mark):]
	if e.order == nil {
		return string(bytes.ToValidUTF8(data, nil))
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = e.order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func (e encoding) encode(text string) []byte {
	if e.returns {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if e.order == nil {
		return []byte(e.mark + text)
	}
	data, _ := binary.Append([]byte(e.mark), e.order, utf16.Encode([]rune(text))) // numbers cannot fail
	return data
}
