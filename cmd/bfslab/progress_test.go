package main

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"
)

func TestALogHearsOfALongRun(t *testing.T) {
	log, stderr := io.Pipe()
	p := (&app{stderr: stderr}).startProgress(time.Millisecond)
	defer p.stop()
	defer log.Close()
	defer time.AfterFunc(time.Minute, func() { log.Close() }).Stop()
	go p.show("first runs", 2, 6)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "s: first runs, 2 of 6 done, about ") {
			return
		}
	}
	t.Error("no line told of the runs")
}
