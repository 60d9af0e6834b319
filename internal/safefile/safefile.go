// Package safefile writes a file whole or not at all, and changes no other file.
//
// It writes a hidden draft beside the file, and renames that over it. So a full disk or Ctrl-C
// leaves the old file as it was. A bare rename would do harm of its own: it would replace a link and not
// the file behind it, take no notice of a read-only file, and put a file in the place of /dev/null. Most of the code is for those.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with data, or leaves it as it was. A link is
// followed and kept, and a read-only file is refused. A device, a pipe or an
// open file such as /dev/fd/3 is not ours to replace, and is added to.
func Write(path string, data []byte) error {
	file, target, err := open(path)
	if err != nil {
		return describe(path, err)
	}
	isDraft := target != ""
	if isDraft {
		defer os.Remove(file.Name())
	}
	if _, err := file.Write(data); err != nil {
		file.Close()
		return describe(path, err)
	}
	if err := file.Close(); err != nil {
		return describe(path, err)
	}
	if !isDraft {
		return nil
	}
	if err := os.Rename(file.Name(), target); err != nil {
		return describe(path, err)
	}
	return nil
}

// Check returns the error that Write would meet first, so that long work need
// not be done in vain. It changes nothing.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && old.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening it would be taken for an empty file
	}
	file, target, err := open(path)
	if err != nil {
		return describe(path, err)
	}
	file.Close()
	if target != "" {
		return os.Remove(file.Name())
	}
	return nil
}

// WouldReplace reports whether Write would replace a file that holds something.
func WouldReplace(path string) bool {
	target, _ := follow(path)
	old, err := os.Stat(target)
	return err == nil && old.Mode().IsRegular() && old.Size() > 0
}

// open returns a draft that is to replace target, or with no target the stream at path.
func open(path string) (file *os.File, target string, err error) {
	target, err = follow(path)
	if err != nil {
		return nil, "", err
	}
	old, _ := os.Stat(path) // it may not be there
	isDevice := old != nil && !old.Mode().IsRegular()
	switch {
	case old != nil && old.IsDir():
		return nil, "", errors.New("it is a folder")
	case target == "" || isDevice:
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return file, "", err
	case old != nil && !writable(path, old):
		return nil, "", errors.New("it is read-only")
	}
	draft := filepath.Join(filepath.Dir(target), fmt.Sprintf(".bfslab-%x", rand.Uint64()))
	file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		file.Chmod(old.Mode().Perm()) // where it cannot be kept, the default will do
	}
	return file, target, err
}

// writable also heeds the mode for root, whom the system would let write.
func writable(path string, info fs.FileInfo) bool {
	hasWriteBit := info.Mode()&0o222 != 0
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return hasWriteBit && !errors.Is(err, fs.ErrPermission)
	}
	file.Close()
	return hasWriteBit
}

// follow returns where path's links lead, whether or not a file is there yet.
// It returns "" where they lead to a process's open file.
func follow(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		if holdsOpenFiles := dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/"); holdsOpenFiles {
			return "", nil
		}
		path, err = os.Readlink(filepath.Join(dir, name))
		if err != nil {
			return filepath.Join(dir, name), nil
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would resolve ".." before the links
		}
	}
	return "", errors.New("its links go round in a circle")
}

func describe(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // its path is the draft's
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
