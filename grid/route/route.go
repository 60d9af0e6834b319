// Package route shows the way out of a grid, or says why there is none.
//
// A search that succeeds stops at its goal. It takes time in proportion to the cells that it
// reaches and the route, after setting aside a byte for each cell of the grid, or two in Doors.
// Saying why a search fails takes time in proportion to the grid.
//
// A route is a string of the steps U, D, L and R.
package route
