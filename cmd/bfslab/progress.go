package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/schollz/progressbar/v3"
)

// progress shows how far a measurement has come: in a bar on a terminal, and otherwise in a line now and then.
// The work goes through stages. Each has a name of its own, and its count only rises.
type progress struct {
	bar      *progressbar.ProgressBar
	columns  int           // of the terminal
	interval time.Duration // between lines
	stopped  chan struct{}
	note     func(string)
	announce sync.Once

	mu         sync.Mutex
	line       func() string // is called for each line of a log, so that the time left is up to date
	stage      string
	stageBegan time.Time
}

// startProgress returns a progress that is shown until stop is called.
func (a *app) startProgress(interval time.Duration) *progress {
	columns, _, isTerminal := terminal(a.stderr)
	p := &progress{line: func() string { return "building" }, columns: columns, interval: interval, stopped: make(chan struct{}), note: a.note}
	p.bar = progressbar.NewOptions(1,
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetVisibility(isTerminal),
		progressbar.OptionSetWidth(10),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false))
	if !isTerminal {
		go p.log()
	}
	return p
}

func (p *progress) log() {
	for began := time.Now(); ; {
		select {
		case <-p.stopped:
			return
		case <-time.After(p.interval):
		}
		p.mu.Lock()
		p.note(fmt.Sprintf("after %v: %s", time.Since(began).Round(time.Second), p.line()))
		p.mu.Unlock()
	}
}

// clear takes the bar off the terminal, so that something else can be printed.
func (p *progress) clear() { p.bar.Clear() }

func (p *progress) stop() {
	close(p.stopped)
	p.clear()
}

// show is for a stage whose steps take about equally long.
func (p *progress) show(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	line := fmt.Sprintf("%s, %d of %d done", stage, done, total)
	if stage != p.stage {
		p.stage = stage
		p.stageBegan = time.Now()
	}
	began := p.stageBegan
	p.set(done, total, func() string {
		if done == 0 {
			return line
		}
		left := time.Since(began) / time.Duration(done) * time.Duration(total-done)
		return fmt.Sprintf("%s, about %v left", line, left.Round(time.Second))
	})
}

// showOn returns show for stages that are gone through again for each workload.
func (p *progress) showOn(workload string) func(stage string, done, total int) {
	if workload == "" {
		return p.show
	}
	return func(stage string, done, total int) { p.show(workload+": "+stage, done, total) }
}

// showVersus is for the timing of two sides.
func (p *progress) showVersus(status sampling.Status) {
	p.mu.Lock()
	defer p.mu.Unlock()
	line := fmt.Sprintf("timing, %d of %d rows settled", status.Settled, status.Rows)
	if status.Most > 0 {
		line += fmt.Sprintf(", %v to %v left", status.Least.Round(time.Second), status.Most.Round(time.Second))
	}
	p.set(status.Settled, status.Rows, func() string { return line })
}

// announceAndShowVersus is showVersus for Go benchmarks. The first time, it also says how long they will take.
func (p *progress) announceAndShowVersus(status sampling.Status) {
	p.announce.Do(func() {
		p.clear()
		p.note(fmt.Sprintf("benchmarks to time: %d; that takes about %v more, or up to %v if they are noisy. "+
			"To go faster, give a shorter -benchtime after --", status.Rows, status.Least.Round(time.Second), status.Most.Round(time.Second)))
	})
	p.showVersus(status)
}

func (p *progress) set(done, total int, line func() string) {
	p.line = line
	p.bar.Clear()
	p.bar.Reset()
	p.bar.ChangeMax(total)
	p.bar.Describe(lastRunes(text.Escape(line()), p.columns-barColumns))
	p.bar.Set(done)
}

// barColumns is the room for the bar and its percentage. A line that wraps could not be cleared.
const barColumns = 22

// lastRunes keeps the end of a line, which has its figures.
func lastRunes(line string, count int) string {
	runes := []rune(line)
	return string(runes[max(len(runes)-max(count, 0), 0):])
}
