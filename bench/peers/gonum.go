package peers

import (
	"github.com/bfslab/bfslab/grid"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/traverse"
)

// gonumSolver solves Fire with one walk of gonum's traverse.BreadthFirst, over
// a graph that is never built. The walk starts from one extra node, which leads
// to the fires and then to the runner.
type gonumSolver struct {
	race
	search traverse.BreadthFirst
	nodes  []node // a pointer into this goes into an interface without an allocation
	found  nodeList
}

type node int64

func (n *node) ID() int64 { return int64(*n) }

// nodeList is a graph.Nodes that can be reused.
type nodeList struct {
	nodes []*node
	next  int
}

func (l *nodeList) Next() bool       { l.next++; return l.next <= len(l.nodes) }
func (l *nodeList) Len() int         { return max(len(l.nodes)-l.next, 0) }
func (l *nodeList) Reset()           { l.next = 0 }
func (l *nodeList) Node() graph.Node { return l.nodes[l.next-1] }

// From and Edge make gonumSolver a traverse.Graph.
func (s *gonumSolver) From(id int64) graph.Nodes {
	s.found = nodeList{nodes: s.found.nodes[:0]}
	add := func(cell int) { s.found.nodes = append(s.found.nodes, &s.nodes[cell]) }
	if cell, cols := int(id), s.g.Cols(); cell < len(s.owner) {
		s.expand(cell/cols, cell%cols, func(row, col int) { add(row*cols + col) })
		return &s.found
	}
	for _, cell := range s.g.Fires() {
		add(int(cell))
	}
	add(s.g.Start())
	return &s.found
}

// Edge is asked for only by a walk that filters its edges, and ours does not.
func (s *gonumSolver) Edge(_, _ int64) graph.Edge { return nil }

func (s *gonumSolver) Escape(g *grid.Fire) (minutes int, ok bool) {
	root := len(g.Cells())
	for id := len(s.nodes); id <= root; id++ {
		s.nodes = append(s.nodes, node(id))
	}
	s.reset(g)
	s.search.Reset()
	s.search.Walk(s, &s.nodes[root], func(_ graph.Node, depth int) bool {
		if !s.over() {
			minutes = depth // the extra node stands for the step off the grid
		}
		return s.over()
	})
	return minutes, s.exit >= 0
}
