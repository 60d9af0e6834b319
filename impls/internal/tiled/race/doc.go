// Package race is the bit-parallel engine for Fire.
//
// It keeps the grid in bits (planes.go), and the frontier as a list of visits
// (windows.go). A visit loads a window of 32×64 cells into vector registers, moves
// all its seeds 12 steps at once, and stores the result. It has no branch that
// depends on a cell, and costs the same for one seed as for a hundred.
//
//	+----------------+
//	|                |     The seeds lie in the tile, 8×32 cells, so none can leave
//	|   +--------+   |     the window. Two windows joined have one tile of 40×32,
//	|   |  tile  |   |     which holds a diagonal front from side to side.
//	|   +--------+   |
//	|                |     A block of 32×32 cells is packed when a window first
//	+----------------+     needs it, so the cost follows the search.
//
// # Round and ramp
//
// Time moves in rounds of 12 minutes: the fire's visits, and then the runner's.
// The cells that took all 12 steps to reach are the new frontier. That hides the
// minute at which the runner reached an exit. So each exit leads on to a ramp, 12
// cells straight out into the margin, and their place on it tells the minute:
//
//	# # # # . # #     the border, with one exit
//	        .
//	        J         2 cells out, so at the exit 2 minutes ago
//	        .
//
// # Hand-over
//
// A thin frontier costs less in a queue (queue.go), which can also skip corridors.
// The race changes hands where it stands (race.go), by the prices in prices.go.
// Only the frontier and the cells just behind it go along: no search gets past those.
//
// # Why a search ends
//
// A visit or a step is made only for a cell that has just been taken, and no cell
// ahead of the frontier is taken twice. The queue plays at least a minute between
// two hand-overs. A skip closes the channel behind it.
package race
