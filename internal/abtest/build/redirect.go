package build

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// This file keeps a revision's copy from reading the working tree. A path into the
// checkout must lead into the copy, and a path out of it must lead where it did.

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// realPath follows the links in as much of an absolute path as exists.
func realPath(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err == nil || path == filepath.Dir(path) {
		return cmp.Or(real, path)
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

func within(dir, path string) (relative string, ok bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// inCopy maps an absolute path in the checkout to the same path in the revision's copy. It leaves any other path as it is.
func (r *revision) inCopy(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	if _, done := within(r.copy, path); done {
		return path
	}
	if relative, ok := within(r.top, path); ok && exists(filepath.Join(r.copy, relative)) {
		return filepath.Join(r.copy, relative)
	}
	if relative, ok := within(r.top, realPath(path)); ok {
		return filepath.Join(r.copy, relative)
	}
	return path
}

// redirectPath returns what a path that is relative to the folder from must become in the folder to.
func (r *revision) redirectPath(path, from, to string) string {
	target := r.inCopy(resolve(from, path))
	if resolve(to, path) == target {
		return path
	}
	return target
}

// packagePattern maps a package that the user named by its folder to the same folder in this tree.
func (t *Tree) packagePattern(pkg string) string {
	if t.revision == nil || !filepath.IsAbs(pkg) && !strings.HasPrefix(pkg, ".") {
		return pkg
	}
	return t.revision.redirectPath(pkg, t.revision.dir, t.Dir)
}

// redirectFile fixes the copy of one of the checkout's files, if that is a link, a go.mod or a go.work.
func (r *revision) redirectFile(original string) error {
	copied, from := r.inCopy(original), filepath.Dir(original)
	if target, err := os.Readlink(copied); err == nil {
		os.Remove(copied) // if that fails, so does the next line
		return os.Symlink(r.redirectPath(target, from, filepath.Dir(copied)), copied)
	}
	if name := filepath.Base(original); name != "go.mod" && name != "go.work" {
		return nil
	}
	return r.redirectModules(copied, from, filepath.Dir(copied))
}

// redirectModules fixes the folders in the replace and use lines of a go.mod or
// go.work file, with redirectPath. A file that does not parse is left for the go tool to explain.
func (r *revision) redirectModules(path, from, to string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	changed := false
	var syntax *modfile.FileSyntax
	var replaced []*modfile.Replace
	module, moduleErr := modfile.Parse(path, text, nil)
	work, workErr := modfile.ParseWork(path, text, nil)
	switch {
	case moduleErr == nil && module.Module != nil:
		syntax, replaced = module.Syntax, module.Replace
	case workErr == nil:
		for _, use := range slices.Clone(work.Use) {
			dir := r.redirectPath(use.Path, from, to)
			isNewer := exists(filepath.Join(resolve(from, use.Path), "go.mod")) && !exists(filepath.Join(resolve(to, dir), "go.mod"))
			if dir != use.Path || isNewer {
				work.DropUse(use.Path)
				changed = true
				if !isNewer {
					work.AddNewUse(dir, "")
				}
			}
		}
		work.Cleanup()
		syntax, replaced = work.Syntax, work.Replace
	default:
		return nil
	}
	// A vendor folder lists the replacements again, and must agree.
	listPath := filepath.Join(to, "vendor", "modules.txt")
	list, listErr := os.ReadFile(listPath)
	for _, replace := range replaced {
		if replace.New.Version == "" {
			dir, words := r.redirectPath(replace.New.Path, from, to), replace.Syntax.Token
			words[len(words)-1] = modfile.AutoQuote(dir)
			changed = changed || dir != replace.New.Path
			list = bytes.ReplaceAll(list, []byte("=> "+replace.New.Path+"\n"), []byte("=> "+dir+"\n"))
		}
	}
	if !changed { // it may be a test's data, which must stay as it is
		return nil
	}
	if listErr == nil {
		err = r.write(listPath, list)
	}
	return cmp.Or(err, r.write(path, modfile.Format(syntax)))
}

// isOurs reports whether a folder lies in the scratch folder, and so is reached through no link that leads out of it.
func (r *revision) isOurs(dir string) bool {
	_, ok := within(realPath(filepath.Dir(r.copy)), realPath(dir))
	return ok
}

// write replaces a file of the copy, and never follows a link out of it.
func (r *revision) write(path string, text []byte) error {
	if !r.isOurs(filepath.Dir(path)) {
		return nil
	}
	os.Remove(path)
	return os.WriteFile(path, text, 0o666)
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
		name = resolve(working.Dir, name)
		name, err = r.modFileFor(name, strings.TrimSuffix(name, ".mod")+".sum", filepath.Dir(module))
		flags = append(flags, "-modfile="+name)
	}
	if flags.last("-overlay") != "" && err == nil {
		var name string
		name, err = r.overlayFor(ctx, working)
		flags = append(flags, "-overlay="+name)
	}
	for i, flag := range flags {
		flags[i] = "'" + flag + "'"
		if strings.Contains(flag, "'") {
			flags[i] = `"` + flag + `"`
		}
	}
	return append(env, "GOFLAGS="+strings.Join(flags, " ")), err
}

// modFileFor returns the revision's version of a go.work or -modfile, or if it has none a copy
// of the user's, with its sums. Paths in it are relative to the folder base, or else to the file's folder.
func (r *revision) modFileFor(path, sums, base string) (oldPath string, err error) {
	oldPath = r.inCopy(path)
	if oldPath == path {
		oldPath = filepath.Join(filepath.Dir(r.copy), filepath.Base(path))
	}
	os.MkdirAll(filepath.Dir(oldPath), 0o777) // if that fails, so does the writing
	for _, original := range []string{path, sums} {
		copied := filepath.Join(filepath.Dir(oldPath), filepath.Base(original))
		text, readErr := os.ReadFile(original)
		if readErr == nil && !exists(copied) {
			err = cmp.Or(err, r.write(copied, text))
		}
	}
	from, to := cmp.Or(base, filepath.Dir(path)), cmp.Or(r.inCopy(base), filepath.Dir(oldPath))
	return oldPath, cmp.Or(err, r.redirectModules(oldPath, from, to))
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
