// Package tiled is the bit-parallel engine behind the tiles, runskip and auto
// solvers: [Race] for Fire and [Flood] for Doors.
//
// A search packs the grid into bits as it comes to each part, and keeps a list of
// the places that hold its frontier. It visits each: it loads the place into vector
// registers, takes many steps there for all its cells at once, and stores the result.
// A visit has no branch that depends on a cell, and costs the same for one
// frontier cell as for a hundred.
//
// None of the parts is new. Moving all cells by shifts and masks is the flood fill
// of chess programs' bitboards. The two colours are the red-black ordering of
// stencil codes, and taking many steps in overlapping windows is their temporal
// blocking with ghost zones. Skipping along a corridor by bit scans is close to
// the block-based jumps of Jump Point Search.
//
// # The passes
//
// Fire (fire.go):
//
//  1. Let the runner move alone, for as long as no fire can matter. With a fire nearby, skip this.
//  2. Place the fires, and let them catch up (fire_start.go).
//  3. Play rounds of both until the runner is on a ramp, or has no frontier. A wide
//     frontier visits each tile about four times, and that is most of the time.
//
// Packing a block on the border also lays a ramp beyond each exit (fire_exits.go).
//
// Doors (doors.go):
//
//  1. Flood windows, about one visit for each tile. Packing a block also lists
//     its keys and treasures, and notes whether it has doors (doors_pack.go).
//  2. Every few visits check for a treasure, and make floor of the doors whose
//     keys have all been reached (doors_locks.go).
//
// # Colour
//
// Cells are coloured like a chessboard, so every step changes colour. A search
// then holds only one colour at a time, which halves the bits and saves a shift:
//
//	x:     0 1 2 3 4 5     colour 0   colour 1
//	y = 0  a B c D e F     a c e      B D F      D's neighbours in its row are c and e:
//	y = 1  G h I j K l     h j l      G I K      the same bit, and the one above it
//
//	next = (row | row>>1 | above | below) & floor      (row<<1 in every other row)
//
// # Block, window and tile
//
// A block is 32×32 cells, as they are stored: four planes of 512 bits, two for
// the floor of each colour and two for the search's marks. A window is 2×2
// blocks, and is what a visit loads. Its tile is the 32×32 in its middle:
//
//	+--------+--------+
//	| block  |  block |     Windows overlap by half, so their tiles cover the
//	|   +----+----+   |     grid. Each cell is in one tile and four windows.
//	+---+  tile   +---+
//	|   +----+----+   |     A cell of the tile is 16 steps from the outside, so
//	| block  |  block |     a visit can move it that far.
//	+--------+--------+
//
// # Round and ramp
//
// Fire needs a clock, so it moves in rounds of 16 minutes. In a round the fire
// visits each window whose tile holds its frontier, and then the runner does.
// The cells that took all 16 steps to reach are the new frontier. A visit sums
// them up in a footprint, a bit for each 8 rows by 16 columns of the window.
//
// A round hides the minute at which the runner reached an exit. So each exit
// leads on to a ramp, 16 cells straight out into the margin, and how far along
// it they are when the round ends tells the minute:
//
//	# # # # . # #     the border, with one exit
//	        .
//	        J         2 cells out, so at the exit 2 minutes ago
//	        .
//
// The runner visits the windows that hold an exit first, and the ramps are
// looked at before the other windows. So the last round leaves those out.
//
// Doors needs no clock. A visit floods its window until nothing changes, and
// queues the next window on each side that the flood touched.
//
// # Short searches
//
// A band is a row of blocks, and a strip is a part of a band, which is packed in one go.
// A search pays for the blocks that it comes to, and for a byte of flags for each
// block of the grid. Nothing else is cleared beforehand: a block holds what some
// earlier search left there until it is packed, and packing clears its marks.
// At first a window's blocks are packed just before its visit; in a grid up to
// 512 cells wide, its two bands are. Once the search has
// spent a fair part of what the whole grid would cost, the rest is packed at
// once, band by band (pack.go).
//
// In Fire the runner also gets a head start. Say that the nearest fire is D steps
// away if there were no walls. After T minutes the runner's cells lie
// within T steps of their start, and the fire's within T steps of a fire. While
// 2T < D no cell is in both, so neither racer affects the other, and their rounds
// can be played in any order. The runner's go first. If they get out or are
// walled in by then, no fire is ever placed, and no block is packed for one.
// Otherwise the fire plays all the rounds that it has missed, which leaves
// the planes as if the two had taken turns. All fires join at once, so the nearest
// brings in the far ones too, and hundreds of those have the whole grid packed.
//
// # Invariants
//
//   - A margin of blocks with no floor but ramps surrounds the grid, so no window is cut short.
//   - Each block is packed once, before anything reads or marks it. A block of the
//     margin is cleared and flagged when the grid's block beside it is packed.
//   - Skipping starts only once the whole grid is packed and, in Fire, the fire has caught up.
//   - Marks are only ever added. In Fire a cell has the mark of one racer at most.
//   - In Fire, between rounds, the marks are the cells of colour 0 that each
//     racer has won by Race.minute, less those that skipping jumped over.
//     During the head start the fire has none, and 2×Race.minute < D.
//   - In Fire every frontier cell is in a queued window's tile, or asleep. In
//     Doors every marked cell that could spread further is in a queued window.
//   - A racer has a window in its queue at most once.
//
// # Why a search ends
//
// A window is queued only for a cell that has just been marked or a door that
// has just opened, and each of those happens once. Skipping starts only from
// such a cell, and all walks together take at most twice the grid's area in
// steps. So both the visits and the steps are in proportion to the area.
//
// # Where it loses
//
// A frontier of one cell that cannot be skipped gains a cell at each step of a
// visit, as it does at each step of a queue, and a vector step costs a few times
// as much. A search of a few dozen cells still pays for a few blocks and visits.
// A letter that opens has all its doors in the packed blocks packed and their
// windows visited, whether or not the flood has come near them.
//
// # The files
//
// planes.go, lines.go and text.go are the packed grid, and search.go and pack.go
// are what both engines have. The fire and doors files are the engines. The skip files
// are runskip's idea, and tiles runs without them; skip.go says how they join in.
package tiled
