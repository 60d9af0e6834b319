package build

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// largeFile is the size from which a copy is announced, and after which it looks for an interrupt.
const largeFile = 100e6

// take copies a file or a whole folder from the working tree, and returns the originals
// of the links that it has copied. A file that the copy has already stays as it is.
func (r *revision) take(ctx context.Context, path string) (links []string, err error) {
	err = filepath.WalkDir(filepath.Join(r.top, path), func(original string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, _ := within(r.top, original)
		copied := filepath.Join(r.copy, relative)
		pointsToRepository := entry.Name() == ".git" && !entry.IsDir()
		if exists(copied) || pointsToRepository || !r.isOurs(filepath.Dir(copied)) {
			return nil
		}
		if err := r.copyEntry(ctx, original, copied, entry); err != nil {
			return fmt.Errorf("copying %s to the old side: %w", relative, err)
		}
		if entry.Type() == fs.ModeSymlink {
			links = append(links, original)
		}
		return r.redirectFile(original)
	})
	return links, err
}

// copyEntry copies a file, a link, or a folder without its contents. It passes over a pipe or a device.
func (r *revision) copyEntry(ctx context.Context, from, to string, entry fs.DirEntry) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	switch entry.Type() {
	case fs.ModeDir:
		return os.Mkdir(to, 0o777)
	case fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	case 0:
		return r.copyFile(ctx, from, to)
	}
	return nil
}

func (r *revision) copyFile(ctx context.Context, from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	if info.Size() > largeFile && r.stderr != nil {
		fmt.Fprintf(r.stderr, "bfslab: copying %q, of %d MB, to the old side\n", from, info.Size()/1e6)
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	defer target.Close()
	for ctx.Err() == nil {
		_, err := io.CopyN(target, source, largeFile)
		if err == io.EOF {
			return target.Close()
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
