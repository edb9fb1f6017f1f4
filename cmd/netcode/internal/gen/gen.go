// Package gen is "netcode gen", which turns a schema into code. A language is a template and the functions
// that it needs, in one file, and a line in languages.
//
// Only identifiers, which the schema's parser has checked, and numbers ever reach a template as they are.
// The schema's text and its name go through a language's own escaping.
package gen

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/spf13/cobra"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/schemas"
	"github.com/libnetcode/libnetcode/replication"
)

//go:embed *.tmpl
var templates embed.FS

// language is one target. Its template is the file with its name.
type language interface {
	functions(prefix string) template.FuncMap
	// finish tidies what the template wrote.
	finish(code []byte) ([]byte, error)
}

// extension is a language whose template adds to that of another.
type extension interface {
	extends() string
}

var languages = map[string]language{
	"bevy":   bevyLanguage{},
	"c":      cLanguage{},
	"csharp": csharpLanguage{},
	"go":     goLanguage{},
	"rust":   rustLanguage{},
	"ts":     tsLanguage{},
}

// input is what a template is given.
type input struct {
	*replication.Description
	Schema *replication.Schema
	Text   []byte
	// Structs is every struct that has fields, each after those that it uses.
	Structs []*replication.DataType
}

// IsSent reports whether a struct is the input, a message or a response.
func (in *input) IsSent(t *replication.DataType) bool {
	isRecord := slices.ContainsFunc(in.Records, func(record replication.RecordType) bool { return record.DataType == t })
	return !isRecord && !slices.Contains(in.Types, t)
}

var validPrefix = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Command returns "netcode gen".
func Command() *cobra.Command {
	var name, prefix, out string
	command := &cobra.Command{
		Use:     "gen --lang LANGUAGE FILE",
		Short:   "Write a schema's structs, constants and accessors as code",
		Long:    "Write a schema's structs, constants and typed accessors as code, which asserts its layout and carries the schema's text.",
		Example: "  netcode gen --lang c --out game_schema.h game.yaml\n  netcode gen --lang go --prefix game --out schema.go game.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			schema, text, err := schemas.Read(command, args[0])
			if err != nil {
				return err
			}
			code, err := generate(name, cmp.Or(prefix, defaultPrefix(schema.Name())), schema, text)
			if err != nil {
				return err
			}
			if out != "-" {
				return writeOver(out, code)
			}
			_, err = command.OutOrStdout().Write(code)
			return err
		},
	}
	command.Flags().StringVar(&name, "lang", "", fmt.Sprintf("the `language`: one of %v", slices.Sorted(maps.Keys(languages))))
	command.Flags().StringVar(&prefix, "prefix", "", "what C `name`s begin with, or the package or namespace (default from the schema's name)")
	command.Flags().StringVarP(&out, "out", "o", "-", "the `file` to write")
	cobra.CheckErr(command.MarkFlagRequired("lang"))
	return command
}

func defaultPrefix(name string) string {
	if prefix := snake(name); validPrefix.MatchString(prefix) && !strings.HasPrefix(prefix, "netcode") && prefix != "main" {
		return prefix
	}
	return "game"
}

func generate(name, prefix string, schema *replication.Schema, text []byte) ([]byte, error) {
	target := languages[name]
	switch {
	case target == nil:
		return nil, fmt.Errorf("--lang is %q, and not one of %v", name, slices.Sorted(maps.Keys(languages)))
	case !validPrefix.MatchString(prefix):
		return nil, fmt.Errorf("--prefix is %q, and not lower-case letters, digits and underscores that begin with a letter", prefix)
	}
	files := []string{name + ".tmpl"}
	if e, isExtension := target.(extension); isExtension {
		files = slices.Insert(files, 0, e.extends()+".tmpl")
	}
	t, err := template.New(files[0]).Funcs(target.functions(prefix)).ParseFS(templates, files...)
	if err != nil {
		return nil, err
	}
	var code bytes.Buffer
	if err := t.Execute(&code, &input{schema.Describe(), schema, text, structsOf(schema.Describe())}); err != nil {
		return nil, err
	}
	return target.finish(code.Bytes())
}

func structsOf(d *replication.Description) []*replication.DataType {
	structs := slices.Clone(d.Types)
	if d.Input != nil {
		structs = append(structs, d.Input.DataType)
	}
	for _, t := range d.Records {
		structs = append(structs, t.DataType)
	}
	for _, m := range d.Messages {
		structs = append(structs, m.DataType)
		if m.Response != nil {
			structs = append(structs, m.Response.DataType)
		}
	}
	return slices.DeleteFunc(structs, func(t *replication.DataType) bool { return len(t.Fields) == 0 })
}
