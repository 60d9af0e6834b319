# Reads go tool trace -d=parsed on a run of forkjoin, and prints the values of a result line: the mean times
# for which a helper goroutine waits to start and then works, and the share that its starter's core runs itself.

# A line such as: M=7 P=1 G=9 StateTransition Time=123 GoID=12 Runnable->Running
$4 == "StateTransition" {
	core = $2
	time = substr($5, length("Time=") + 1)
	goroutine = $6
	created = $7 == "NotExist->Runnable"
	if (!(goroutine in createdAt)) next
	if ($7 == "Runnable->Running" && !(goroutine in startedAt)) {
		startedAt[goroutine] = time
		onSameCore += core == createdOn[goroutine]
	}
	if ($7 == "Running->NotExist") {
		helpers++
		waiting += startedAt[goroutine] - createdAt[goroutine]
		working += time - startedAt[goroutine]
	}
}

# The stack of the go statement follows the line of a goroutine's creation.
created && /forkjoin\.\(\*Solver\)\.advance/ {
	createdAt[goroutine] = time
	createdOn[goroutine] = core
}

END {
	if (helpers == 0) exit 1
	printf "%.0f wait-ns %.0f work-ns %.4f same-core %d helpers\n", waiting / helpers, working / helpers, onSameCore / helpers, helpers
}
