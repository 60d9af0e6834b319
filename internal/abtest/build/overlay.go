package build

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
)

// BuildSource builds a program from some source files, by their names, as if they stood in a folder of the
// tree. So the program gets that module's go.mod, and can import even its internal packages. The folder is not
// really there: the go tool is shown it in an overlay, which also holds every entry of the user's overlay.
func (t *Tree) BuildSource(ctx context.Context, virtualDir string, sources map[string]string, layout int) (program string, err error) {
	files, err := t.userOverlay(ctx)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(t.Scratch, "source")
	if err != nil {
		return "", err
	}
	for name, text := range sources {
		files.Replace[filepath.Join(virtualDir, name)] = filepath.Join(dir, name)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	overlayPath, err := files.write(dir)
	if err != nil {
		return "", err
	}
	// Profiles need paths. Without them, equal code in two folders gives equal programs.
	trimPath := fmt.Sprint("-trimpath=", layout != DefaultLayout)
	return t.compile(ctx, virtualDir, layout, "build", trimPath, "-overlay", overlayPath)
}

// An overlay is the go tool's: for each file that it sees, the file that it reads.
type overlay struct{ Replace map[string]string }

// userOverlay returns the overlay that GOFLAGS names, or an empty overlay.
func (t *Tree) userOverlay(ctx context.Context) (overlay, error) {
	files := overlay{map[string]string{}}
	name := t.goFlags(ctx).last("-overlay")
	if name == "" {
		return files, nil
	}
	text, err := os.ReadFile(resolve(t.Dir, name))
	if err != nil {
		return files, err
	}
	var read overlay
	if err := json.Unmarshal(text, &read); err != nil {
		return files, fmt.Errorf("the overlay %s: %w", name, err)
	}
	maps.Copy(files.Replace, read.Replace)
	return files, nil
}

func (o overlay) write(dir string) (path string, err error) {
	path = filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(o) // strings always marshal
	return path, os.WriteFile(path, text, 0o666)
}
