package build

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// This file redirects the go tool: its go.mod and go.work files, and the flags that name other files.

// A move is a file's way from a folder of the working tree to a folder of the copy.
type move struct{ from, to string }

// redirectModules fixes the folders in the replace and use lines of a go.mod or
// go.work file, with redirectPath. A file that does not parse is left for the go tool to explain.
func (r *revision) redirectModules(path string, m move) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var syntax *modfile.FileSyntax
	var replaces []*modfile.Replace
	hasNewUses := false
	if module, err := modfile.Parse(path, text, nil); err == nil && module.Module != nil {
		syntax = module.Syntax
		replaces = module.Replace
	} else if work, err := modfile.ParseWork(path, text, nil); err == nil {
		hasNewUses = r.redirectUses(work, m)
		syntax = work.Syntax
		replaces = work.Replace
	}
	replaced := r.redirectReplaces(replaces, m)
	if !hasNewUses && len(replaced) == 0 { // it may be a test's data, which must stay as it is
		return nil
	}
	if err := r.redirectVendorList(m.to, replaced); err != nil {
		return err
	}
	return r.write(path, modfile.Format(syntax))
}

// redirectUses also drops the modules that the revision does not have yet. It reports whether it changed anything.
func (r *revision) redirectUses(work *modfile.WorkFile, m move) (changed bool) {
	hasModule := func(dir string) bool { return exists(filepath.Join(dir, "go.mod")) }
	for _, use := range slices.Clone(work.Use) {
		dir := r.redirectPath(use.Path, m.from, m.to)
		isNewer := hasModule(resolve(m.from, use.Path)) && !hasModule(resolve(m.to, dir))
		if dir == use.Path && !isNewer {
			continue
		}
		changed = true
		work.DropUse(use.Path)
		if !isNewer {
			work.AddNewUse(dir, "")
		}
	}
	work.Cleanup()
	return changed
}

// redirectReplaces returns the folders that it has changed, each with what it has become.
func (r *revision) redirectReplaces(replaces []*modfile.Replace, m move) map[string]string {
	replaced := map[string]string{}
	for _, replace := range replaces {
		isFolder := replace.New.Version == ""
		if !isFolder {
			continue
		}
		dir := r.redirectPath(replace.New.Path, m.from, m.to)
		words := replace.Syntax.Token
		words[len(words)-1] = modfile.AutoQuote(dir)
		if dir != replace.New.Path {
			replaced[replace.New.Path] = dir
		}
	}
	return replaced
}

// redirectVendorList fixes a module's vendor folder, if it has one. That lists the replacements again, and must agree.
func (r *revision) redirectVendorList(moduleDir string, replaced map[string]string) error {
	path := filepath.Join(moduleDir, "vendor", "modules.txt")
	list, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	for before, after := range replaced {
		list = bytes.ReplaceAll(list, []byte("=> "+before+"\n"), []byte("=> "+after+"\n"))
	}
	return r.write(path, list)
}

// goSettings returns the GOWORK and GOFLAGS that do for the revision what the working tree's do for it.
func (r *revision) goSettings(ctx context.Context, working *Tree) (env []string, err error) {
	printed, err := working.goTool().run(ctx, "env", "-json=false", "GOMOD", "GOWORK")
	if err != nil {
		return nil, err
	}
	module, work, _ := strings.Cut(printed, "\n")
	if filepath.IsAbs(work) {
		oldWork, err := r.modFileFor(work, work+".sum", "")
		if err != nil {
			return nil, err
		}
		env = append(env, "GOWORK="+oldWork)
	}
	flags := working.goFlags(ctx)
	if name := flags.last("-modfile"); name != "" {
		path := resolve(working.Dir, name)
		oldPath, err := r.modFileFor(path, strings.TrimSuffix(path, ".mod")+".sum", filepath.Dir(module))
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-modfile="+oldPath)
	}
	if flags.last("-overlay") != "" {
		oldPath, err := r.overlayFor(ctx, working)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-overlay="+oldPath)
	}
	return append(env, "GOFLAGS="+flags.String()), nil
}

// modFileFor returns the revision's version of a go.work or -modfile, or if it has none a copy
// of the user's, with its sums. Paths in it are relative to the folder base, or else to the file's folder.
func (r *revision) modFileFor(path, sums, base string) (oldPath string, err error) {
	oldPath = r.inCopy(path)
	if isOutside := oldPath == path; isOutside {
		oldPath = filepath.Join(filepath.Dir(r.copy), filepath.Base(path))
	}
	oldDir := filepath.Dir(oldPath)
	if err := os.MkdirAll(oldDir, 0o777); err != nil {
		return "", err
	}
	for _, original := range []string{path, sums} {
		if err := r.copyIfMissing(original, oldDir); err != nil {
			return "", err
		}
	}
	m := move{from: filepath.Dir(path), to: oldDir}
	if base != "" {
		m = move{from: base, to: r.inCopy(base)}
	}
	return oldPath, r.redirectModules(oldPath, m)
}

// copyIfMissing copies a file into a folder that lacks one of its name. A file that cannot be read is passed over.
func (r *revision) copyIfMissing(original, dir string) error {
	copied := filepath.Join(dir, filepath.Base(original))
	text, err := os.ReadFile(original)
	if err != nil || exists(copied) {
		return nil
	}
	return r.write(copied, text)
}

// overlayFor returns the user's overlay, laid over the copy. A file that it reads is the revision's, if that has it.
func (r *revision) overlayFor(ctx context.Context, working *Tree) (path string, err error) {
	original, err := working.userOverlay(ctx)
	if err != nil {
		return "", err
	}
	moved := overlay{map[string]string{}}
	for seen, read := range original.Replace {
		if read != "" {
			read = resolve(working.Dir, read)
		}
		if exists(r.inCopy(read)) {
			read = r.inCopy(read)
		}
		moved.Replace[r.inCopy(resolve(working.Dir, seen))] = read
	}
	return moved.write(working.Scratch)
}
