// Package gate judges old results against new, and says whether they may pass.
//
// There are three judges, one for each kind of evidence. Each makes a [Row] for
// every unit of every benchmark, gives it a [Verdict], and returns an [Outcome]:
//
//	Files    two result files, whose samples are independent    the rank test (ranks.go)
//	Paired   two builds that were timed in turns                 an interval for the time (paired.go),
//	                                                             and the rank test for other units
//	Counts   instructions, which hardly vary                     no overlap (counts.go)
//
// When to stop taking samples is not decided here. Packages sampling and counts do that.
// Sampling's stopping rule asks [TimeRatio], [TimeVerdict] and [HaveUndecidedUnits], and makes no Outcome.
//
// # A pass must be earned
//
// A gate that passes what it has not judged is worse than none. So beside its regressions an
// Outcome has refusals, which are the reasons why it cannot vouch for something: a run that
// was cut off, a benchmark that one side skipped, too few samples, a name that may stand for two
// benchmarks (collision.go), or an undecided row that looks worse by over 25% and beyond the threshold.
// A refusal forbids a pass.
//
// # The rank test
//
// A row is a regression if both of these hold:
//
//   - Its median is worse by more than the threshold. Any rise from zero is beyond that. It must also
//     be worse by more than the harness alone can make it; see tolerance in units.go.
//   - A Mann-Whitney U test is significant at 5%, with a Bonferroni correction: the 5% is divided
//     by the number of comparisons. Otherwise a suite of twenty benchmarks would fail on most runs.
//
// A row that passes only the first is undecided. The correction leaves out units that cannot add a
// false alarm (multiplicity.go): those that vary by less than the threshold, and those that repeat
// another unit, as ns/cell repeats ns/op. Even so, few samples can decide only few comparisons:
//
//	samples a side     4    6    8     10
//	comparisons        1   23  321  4,618
//
// A unit needs no test if its file declares it assume=exact, or if it is no time and never varies
// on either side, as with most allocs/op. go test cuts off the fraction of B/op and allocs/op, so a mean
// near 7 prints as 6 or 7. A step between two such values is the same if both sides print
// both, and undecided if one side does.
//
// # Paired times
//
// The i-th old sample and the i-th new were taken together, so their ratio cancels the machine's
// drift. The estimate is the trimmed mean of the log ratios (package stats). A time is
//
//	worse, better   if its interval excludes no change, and the estimate is beyond the threshold;
//	the same        if its whole interval lies within the threshold;
//	undecided       otherwise.
//
// Sampling may look at a row several times, and each look is another chance of a false alarm.
// So the Bonferroni correction counts every benchmark at every checkpoint.
//
// # Counts
//
// Only more instructions are a regression. Misses move with the layout, and branches can be traded
// for other work. A change beyond the threshold is real if the two sides' samples do not overlap.
// They can overlap, since a map's seed alone moves a count by up to tens of percent. The row is then
// undecided, and refused if it looks far worse or a U test finds the new side higher all the same.
//
// # Which results are the same benchmark
//
// Those with the same name and pkg (match.go). A benchmark that has moved to another pkg is followed.
// Another configuration key counts if it splits a benchmark within a file and has a value in common
// between the two files, unless it is a date, a commit or a counter of rounds.
//
// # Adding a unit
//
// Any unit in a result is compared without being listed here. To be better or worse, and not merely
// changed, it needs a direction: from a line "Unit NAME better=lower" in the file, or from the words of
// its name. The lists of words are at the top of units.go. Add a word to harms if more of it is always
// worse, as with misses, or to rates if more is always better. The other lists are for words whose
// meaning depends on the rest of the unit, as B does in B/op and B/s. If the harness alone can move
// the unit, give it a case in tolerance there too. TestVerdicts has examples.
// [Counts] is the exception: it judges instructions, whatever other units there are.
package gate
