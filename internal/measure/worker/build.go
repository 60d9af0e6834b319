// Package worker builds and runs the small programs in which solvers are
// measured: from another revision, with other settings, or from a user's package.
package worker

import (
	"bytes"
	"cmp"
	"context"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	settings "github.com/bfslab/bfslab/internal/measure/setting"

	"github.com/bfslab/bfslab/internal/measure/child"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
)

// A Source is where and how a worker is built.
type Source struct {
	Name    string   // for messages, such as "the working tree"
	Dir     string   // in a module that is the lab, or requires it
	Env     []string // KEY=VALUE, for the build and the run
	Commit  string
	Scratch string // a folder for all that is written

	chosen    []string
	outsiders []outsider
	passes    *passTimes
}

// build links the worker. Each layout but 0 puts its functions in another random order.
func (s *Source) build(ctx context.Context, layout int) (Program, error) {
	dir, err := os.MkdirTemp(s.Scratch, "worker")
	if err != nil {
		return Program{}, err
	}
	// The overlay shows the go tool a folder in the user's module that is not really there.
	virtual := filepath.Join(s.home(), "bfslab_worker")
	overlay := map[string]string{}
	sources := map[string]string{"main.go": s.main()}
	names, _ := fs.Glob(seat.Source, "*")
	for _, name := range names {
		text, _ := seat.Source.ReadFile(name) // it is embedded
		sources[name] = strings.Replace(string(text), "package runner\n", "package main\n", 1)
	}
	for name, text := range sources {
		overlay[filepath.Join(virtual, name)] = filepath.Join(dir, name)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return Program{}, err
		}
	}
	text, _ := json.Marshal(struct{ Replace map[string]string }{overlay}) // strings always marshal
	if err := os.WriteFile(filepath.Join(dir, "overlay.json"), text, 0o666); err != nil {
		return Program{}, err
	}
	p := Program{Name: s.Name, Command: []string{filepath.Join(dir, "worker")}, Env: s.Env, passes: s.passes}
	if runtime.GOOS == "windows" {
		p.Command[0] += ".exe"
	}
	// Layout 0 is for profiles, which need paths and lines. The others are for
	// comparing two folders, whose equal code must give equal programs.
	linking := s.ownLinkerFlags()
	if layout != 0 {
		linking += fmt.Sprint(" -s -w -randlayout=", layout)
	}
	_, err = s.run(ctx, "go", "build", fmt.Sprint("-trimpath=", layout != 0), "-buildvcs=false", "-overlay", filepath.Join(dir, "overlay.json"), "-ldflags="+linking, "-o", p.Command[0], virtual)
	if err != nil {
		return Program{}, fmt.Errorf("%s does not build: %w", s.Name, err)
	}
	return p, nil
}

// ownLinkerFlags returns those in GOFLAGS, which ours would otherwise replace.
func (s *Source) ownLinkerFlags() string {
	found := regexp.MustCompile(`["']--?ldflags=([^"']*)|--?ldflags=(\S*)`).FindStringSubmatch(s.getenv("GOFLAGS"))
	return strings.Join(found[min(1, len(found)):], "")
}

func (s *Source) getenv(key string) string {
	for _, setting := range slices.Backward(s.Env) {
		if value, ok := strings.CutPrefix(setting, key+"="); ok {
			return value
		}
	}
	return os.Getenv(key)
}

// Setting describes a program that s has built.
func (s *Source) Setting(p Program, seed uint64) (settings.Setting, error) {
	info, err := buildinfo.ReadFile(p.Command[0])
	if err != nil {
		return nil, err
	}
	setting := settings.NewSetting(p.Command[0], info, s.getenv, s.Commit, seed)
	setting["env"] = cmp.Or(strings.Join(s.Env, " "), "none")
	return setting, nil
}

// run returns what a tool prints. Its error is what the tool complained of.
func (s *Source) run(ctx context.Context, tool string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := child.Command(ctx, tool, args...)
	cmd.Dir, cmd.Stderr = s.Dir, &complaints
	cmd.Env = slices.Concat(cmd.Environ(), s.Env, []string{"GOTMPDIR=" + s.Scratch, "TMPDIR=" + s.Scratch})
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && complaints.Len() > 0:
		return "", &Complaint{Text: complaints.String()}
	}
	return strings.TrimSpace(string(output)), err
}

// A Complaint is what another program wrote as it failed.
type Complaint struct{ Text string }

func (c *Complaint) Error() string {
	const mostLines = 20
	lines := strings.Split(strings.TrimSpace(c.Text), "\n")
	return "\n  " + strings.Join(lines[:min(len(lines), mostLines)], "\n  ")
}
