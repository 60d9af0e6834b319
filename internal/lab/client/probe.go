package client

import "github.com/bfslab/bfslab/internal/lab/worker"

// A DoFunc carries out a request. A wrong answer is a *workload.WrongAnswer.
type DoFunc func(worker.Request) (worker.Response, error)

// Probe times the solver in a slot on some grids. If that is too quick for the worker's
// clock, it tries again with twice as many. It returns how many solves the response is for.
func Probe(do DoFunc, slot, solves int) (worker.Response, int, error) {
	const enoughTicks = 4 // for an estimate
	const maxSolves = 1 << 30
	for ; ; solves *= 2 {
		response, err := do(worker.Request{Slot: slot, Count: solves})
		if err != nil {
			return response, solves, err
		}
		isLongEnough := response.Time >= enoughTicks*response.Tick
		if isLongEnough || solves >= maxSolves/2 {
			return response, solves, nil
		}
	}
}
