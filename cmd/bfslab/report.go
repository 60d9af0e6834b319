package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
	"github.com/spf13/cobra"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report --out FILE.html RESULTS...",
		Short:   "Turn result files into one HTML page that needs no network",
		Example: "  bfslab report --out report.html --profiles profiles results.txt",
	}
	out := pathFlag(cmd, "out", "", "the `FILE` to write (required)")
	var profiles []string
	pathsFlag(cmd, &profiles, "profiles", "add flame graphs from the `DIR` that bfslab profile wrote; may be repeated")
	cmd.MarkFlagRequired("out")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("report needs a result file, from bfslab bench --out or go test -bench")
		}
		if err := a.checkOutput(*out, paths...); err != nil {
			return err
		}
		if safefile.WouldReplace(*out) && a.streamAt(*out) == nil && !isPage(*out) {
			return fmt.Errorf("%s exists and is no HTML page, so it is not overwritten; give --out a name for the page, such as report.html",
				*out)
		}
		files, err := a.loadResults(paths)
		if err != nil {
			return err
		}
		for _, file := range files {
			for _, warning := range file.Omitted {
				a.warn(warning)
			}
		}
		html, err := page.New(files, a.warn, profiles...)
		if err != nil {
			return err
		}
		return a.save(*out, html)
	}
	return cmd
}

// isPage reports whether a file is HTML, by its name or by how it starts.
func isPage(path string) bool {
	if strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm") {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 100))
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("<!DOCTYPE html>"))
}
