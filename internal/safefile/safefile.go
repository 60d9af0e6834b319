// Package safefile writes a file whole or not at all.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, or leaves it as it was. A device
// or a pipe, which cannot be replaced, is written to directly.
func Write(path string, data []byte) error {
	target, old := resolve(path)
	if old != nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	draft, err := createBeside(target)
	if err != nil {
		return describe(path, err)
	}
	defer os.Remove(draft.Name())
	if old != nil {
		draft.Chmod(old.Mode().Perm()) // where it cannot be kept, the default will do
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	return describe(path, err)
}

// Check returns the error that Write would meet first, so that long work need
// not be done in vain. It changes nothing.
func Check(path string) error {
	target, old := resolve(path)
	switch {
	case old != nil && old.IsDir():
		return describe(path, errors.New("it is a folder"))
	case old != nil && !old.Mode().IsRegular():
		return nil
	}
	draft, err := createBeside(target)
	if err != nil {
		return describe(path, err)
	}
	draft.Close()
	return os.Remove(draft.Name())
}

// resolve follows links, and returns what is at path now, if anything.
func resolve(path string) (target string, old fs.FileInfo) {
	old, _ = os.Stat(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, old
	}
	return path, old
}

func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".bfslab-%x", rand.Uint64()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // its path is the draft's
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
