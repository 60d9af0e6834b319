package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress shows how far a measurement has come: in a bar on a terminal, and otherwise in a line now and then.
type progress struct {
	*progressbar.ProgressBar
	mu          sync.Mutex
	what, count string
	interval    time.Duration // between lines
	stopped     chan struct{}
}

// startProgress returns a progress that is shown until stop is called.
func (a *app) startProgress(interval time.Duration) *progress {
	_, _, isTerminal := terminal(a.stderr)
	p := &progress{what: "building", interval: interval, stopped: make(chan struct{})}
	p.ProgressBar = progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetVisibility(isTerminal),
		progressbar.OptionSetPredictTime(true))
	if !isTerminal {
		go p.log(a.note)
	}
	return p
}

func (p *progress) log(note func(string)) {
	for began := time.Now(); ; {
		select {
		case <-p.stopped:
			return
		case <-time.After(p.interval):
		}
		p.mu.Lock()
		note(fmt.Sprintf("after %v: %s%s", time.Since(began).Round(time.Second), p.what, p.count))
		p.mu.Unlock()
	}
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
		p.Describe(what + " [spent:left]")
	}
	p.what, p.count = what, fmt.Sprintf(", %d of %d done", done, total)
	p.ChangeMax(total)
	p.Set(done)
}
