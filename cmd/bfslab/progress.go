package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// logInterval is how often a long run says what it is doing, where standard error is no terminal.
var logInterval = 30 * time.Second

// progress shows how far a measurement has come: in a bar on a terminal, and otherwise in a line now and then.
type progress struct {
	*progressbar.ProgressBar
	mu          sync.Mutex
	what, count string
	stopped     chan struct{}
}

// startProgress returns a progress that is shown until stop is called.
func (a *app) startProgress() *progress {
	_, _, isTerminal := terminal(a.stderr)
	p := &progress{what: "building", stopped: make(chan struct{})}
	p.ProgressBar = progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetVisibility(isTerminal),
		progressbar.OptionSetPredictTime(true))
	began, ticker := time.Now(), time.NewTicker(logInterval)
	go func() {
		for !isTerminal {
			select {
			case <-p.stopped:
				return
			case <-ticker.C:
				p.mu.Lock()
				a.note(fmt.Sprintf("after %v: %s%s", time.Since(began).Round(time.Second), p.what, p.count))
				p.mu.Unlock()
			}
		}
	}()
	return p
}

func (p *progress) stop() {
	close(p.stopped)
	p.Clear()
}

func (p *progress) show(what string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if what != p.what {
		p.Reset()
	}
	p.what, p.count = what, fmt.Sprintf(", %d of %d done", done, total)
	p.ChangeMax(total)
	p.Set(done)
	p.Describe(what + " [spent:left]")
}
