package project

import (
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/testenv"
)

// api.txt records what is promised. A line that leaves it needs an upgrade step in CHANGELOG.md.
func TestPromisedAPI(t *testing.T) {
	var api strings.Builder
	for _, p := range packages(t) {
		if !strings.Contains(p.path, "internal") && !strings.HasPrefix(p.path, "cmd/") {
			describePackage(t, &api, p)
		}
	}
	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  `)
	flags := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+(?: \S+)?)  `)
	names := []string{""}
	for _, match := range commands.FindAllStringSubmatch(run(t, root, bfslab, "--help"), -1) {
		names = append(names, match[1])
	}
	for _, name := range names {
		command := strings.Fields("bfslab " + name)
		for _, match := range flags.FindAllStringSubmatch(run(t, root, bfslab, append(command[1:], "--help")...), -1) {
			fmt.Fprintf(&api, "%s: %s\n", strings.Join(command, " "), match[1])
		}
	}
	for _, match := range regexp.MustCompile(`"name": "(\w+)"`).FindAllStringSubmatch(run(t, root, bfslab, "list", "--json"), -1) {
		fmt.Fprintf(&api, "name: %s\n", match[1])
	}

	path := filepath.Join(root, "api.txt")
	if *testenv.Update {
		if err := os.WriteFile(path, []byte(api.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	lines := slices.Collect(strings.Lines(api.String()))
	for _, info := range impls.List() {
		if !isPromised(t, info.Name) {
			lines = slices.DeleteFunc(lines, func(line string) bool {
				return line == "name: "+info.Name+"\n" || strings.HasPrefix(line, "impls/"+info.Name+": ")
			})
		}
	}
	if recorded, _ := os.ReadFile(path); string(recorded) != strings.Join(lines, "") {
		t.Error("the exported API or the flags differ from api.txt; run go test ./internal/project -update, " +
			"and give CHANGELOG.md an upgrade step for any line that goes")
	}
}

// isPromised reports whether api.txt has a solver. A reader's own solver need not be there.
func isPromised(t *testing.T, solver string) bool {
	recorded, err := os.ReadFile(filepath.Join(root, "api.txt"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Contains(string(recorded), "\nimpls/"+solver+": ")
}

func describePackage(t *testing.T, api *strings.Builder, p goPackage) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range p.files {
		file, err := parser.ParseFile(positions, filepath.Join(root, p.path, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	exported, err := doc.NewFromFiles(positions, files, p.path)
	if err != nil {
		t.Fatal(err)
	}
	line := func(keyword string, node ast.Node) {
		var text strings.Builder
		printer.Fprint(&text, positions, node)
		oneLine := strings.NewReplacer("{\n", "{ ", "\n}", " }", "\n", "; ").Replace(regexp.MustCompile(`\s*//.*|(?m)\n$`).ReplaceAllString(text.String(), ""))
		fmt.Fprintf(api, "%s: %s\n", p.path, strings.Join(strings.Fields(keyword+" "+oneLine), " "))
	}
	declare := func(values []*doc.Value, functions []*doc.Func) {
		for _, value := range values {
			for _, spec := range value.Decl.Specs {
				line(value.Decl.Tok.String(), spec)
			}
		}
		for _, function := range functions {
			line("", function.Decl)
		}
	}
	declare(append(exported.Consts, exported.Vars...), exported.Funcs)
	for _, named := range exported.Types {
		line("", named.Decl)
		declare(append(named.Consts, named.Vars...), append(named.Funcs, named.Methods...))
	}
}
