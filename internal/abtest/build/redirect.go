package build

import (
	"os"
	"path/filepath"
	"strings"
)

// This file keeps a revision's copy from reading the working tree. A path into the
// checkout must lead into the copy, and a path out of it must lead where it did.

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
	isFolder := filepath.IsAbs(pkg) || strings.HasPrefix(pkg, ".")
	if t.revision == nil || !isFolder {
		return pkg
	}
	return t.revision.redirectPath(pkg, t.revision.dir, t.Dir)
}

// redirectFile fixes the copy of one of the checkout's files, if that is a link, a go.mod or a go.work.
func (r *revision) redirectFile(original string) error {
	copied := r.inCopy(original)
	from := filepath.Dir(original)
	if target, err := os.Readlink(copied); err == nil {
		os.Remove(copied) // if that fails, so does the next line
		return os.Symlink(r.redirectPath(target, from, filepath.Dir(copied)), copied)
	}
	if name := filepath.Base(original); name != "go.mod" && name != "go.work" {
		return nil
	}
	return r.redirectModules(copied, move{from: from, to: filepath.Dir(copied)})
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
