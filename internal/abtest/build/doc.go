// Package build makes the programs of both sides of a comparison, from source.
//
// A [Tree] is a place to build in: the working tree, or a copy of a git revision, with some
// environment variables. [NewSides] returns the old and the new. A tree then builds test
// binaries (tests.go) or a generated program (overlay.go), as often as it is asked, in any layout.
// A layout is a seed for the linker's order of functions; package sampling says why that matters.
//
// # The old side is a second checkout
//
// It must be what the user would get by checking that commit out somewhere else. Anything
// less lets new code or data leak into it, and then an edit is compared with itself.
//
//  1. git writes the commit's files, and those of its submodules, into the scratch folder
//     (revision.go). The user's filters run, and a partial clone fetches what it lacks. A submodule
//     is found even if it has moved since, and one that was never fetched stays empty. The copy
//     gets a .git of its own, since tests may look for one or run git (checkout.go). Where git
//     converts line ends, each file gets those that it has in the working tree.
//  2. Whatever points into the user's checkout is pointed into the copy: links, replace lines,
//     go.work, -modfile and -overlay. Whatever points out of it stays (redirect.go).
//  3. The copy gets the files under testdata that git ignores, which anyone who ran the old tests
//     would have too. On request it gets all the working tree's tests (testfiles.go).
//  4. What still differs beside the code is found, so that the user can be warned (differences.go).
//
// # Rules
//
//   - No file is added to the user's working tree, or changed there. So files are copied and
//     never linked, go.mod is never updated, and no write follows a link out of the scratch folder.
//   - The user's GOFLAGS apply to both sides.
//   - Equal code gives equal programs, which lets a package that cannot have changed go untimed
//     (alike.go). So the build ID is fixed, and no revision is stamped in.
//   - Two layouts give different programs. If they did not, the samples would agree far too well,
//     and the intervals would be narrow and wrong. That is checked for each program.
package build
