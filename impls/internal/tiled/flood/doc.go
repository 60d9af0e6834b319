// Package flood is the bit-parallel engine for Doors.
//
// Doors needs no distances, so the flood goes as far as it can wherever it is.
// The grid is in bits (planes.go), packed a tile of 32×64 cells at a time when
// first needed. Locked doors are walls, and become floor when their last key is
// collected (locks.go). There are three ways to flood:
//
//	window.go  64×64 cells in vector registers, until nothing changes; aim.go orders the visits
//	rows.go    one word of 64 cells, whose runs an addition fills (fill.go); it needs no vectors
//	queue.go   one cell, for a frontier too thin for either; it can also skip corridors
//
// A search uses windows or rows, and changes hands with the queue where it stands
// (flood.go), by the prices in prices.go.
//
// # Why a search ends
//
// Every open cell beside a reached one is connected to a seed or a rim that is
// waiting. One is added only for a cell that has just been reached or a door that
// has just opened, and each of those happens once. The queue takes at least a step
// between two hand-overs, and a target is tried once for each letter that opens.
package flood
