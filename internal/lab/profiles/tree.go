package profiles

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/google/pprof/profile"
)

// A Frame is a function as called along one path.
type Frame struct {
	Name    string
	Total   int64 // in it and below it
	Callees []*Frame
}

// A Function is all the frames of one name.
type Function struct {
	Name      string
	Flat, Cum int64
}

// A Profile is CPU time, the bytes allocated or the instructions, by call path.
type Profile struct {
	Root      Frame
	Functions []Function // the largest Flat first
	Kind      string     // of the values: "cpu", "alloc_space" or "instructions"
	HasLines  bool
}

// Parse reads a profile of CPU time, memory or counts.
func Parse(file []byte) (*Profile, error) {
	raw, err := profile.ParseData(file)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(raw.SampleType, isKnownKind)
	if index < 0 {
		return nil, errors.New("it is no profile of CPU time, memory or counts")
	}
	p := &Profile{Root: Frame{Name: "all"}, Kind: raw.SampleType[index].Type, HasLines: slices.ContainsFunc(raw.Location, hasLine)}
	functions := functionTotals{}
	for _, sample := range raw.Sample {
		if value := sample.Value[index]; value > 0 {
			stack := withoutHarness(stackOf(sample))
			p.Root.add(stack, value)
			functions.add(stack, value)
		}
	}
	p.Functions = slices.SortedFunc(maps.Values(functions), func(a, b Function) int {
		return cmp.Or(cmp.Compare(b.Flat, a.Flat), cmp.Compare(b.Cum, a.Cum), cmp.Compare(a.Name, b.Name))
	})
	return p, nil
}

func isKnownKind(t *profile.ValueType) bool {
	return t.Type == "cpu" || t.Type == "alloc_space" || t.Type == benchfile.Instructions
}

func hasLine(l *profile.Location) bool { return len(l.Line) > 0 && l.Line[0].Line > 0 }

// withoutHarness drops the callers of the solver, which are the same in every profile.
func withoutHarness(stack []string) []string {
	return stack[slices.IndexFunc(stack, worker.SolveFunction.MatchString)+1:]
}

// add adds a sample's value to a frame, and to each frame of the sample's stack below it.
func (f *Frame) add(stack []string, value int64) {
	f.Total += value
	for _, name := range stack {
		f = f.callee(name)
		f.Total += value
	}
}

type functionTotals map[string]Function

// add counts a recursive function only once in a stack.
func (totals functionTotals) add(stack []string, value int64) {
	for i, name := range stack {
		f := totals[name]
		f.Name = name
		if !slices.Contains(stack[:i], name) {
			f.Cum += value
		}
		if i == len(stack)-1 {
			f.Flat += value
		}
		totals[name] = f
	}
}

// stackOf returns a sample's functions from the outermost in. Inlined calls
// share one Location, and both lists have the leaf first.
func stackOf(sample *profile.Sample) (stack []string) {
	for _, location := range slices.Backward(sample.Location) {
		for _, line := range slices.Backward(location.Line) {
			if line.Function != nil {
				stack = append(stack, shorten(line.Function.Name))
			}
		}
	}
	return stack
}

// shorten drops the module's path, and a generic function's type arguments.
func shorten(name string) string {
	from := strings.Index(name, "[go.shape.")
	to := strings.LastIndex(name, "]")
	if 0 <= from && from < to {
		name = name[:from] + "[...]" + name[to+1:]
	}
	return strings.TrimPrefix(name, settings.Module+"/")
}

func (f *Frame) callee(name string) *Frame {
	i, found := slices.BinarySearchFunc(f.Callees, name, func(c *Frame, name string) int { return cmp.Compare(c.Name, name) })
	if !found {
		f.Callees = slices.Insert(f.Callees, i, &Frame{Name: name})
	}
	return f.Callees[i]
}

// Top returns up to n of the functions with the most flat cost.
func (p *Profile) Top(n int) []Function {
	top := p.Functions[:min(n, len(p.Functions))]
	for len(top) > 0 && top[len(top)-1].Flat == 0 {
		top = top[:len(top)-1]
	}
	return top
}
