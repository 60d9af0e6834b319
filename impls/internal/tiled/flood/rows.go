package flood

import (
	"math/bits"
)

// plant makes floor of a cell that is known to be reachable, and queues it.
func (e *Engine) plant(y, x int) {
	word, cell := e.wordOf(y, x), e.bitOf(x)
	e.need(word)
	e.Floor[word] |= cell
	e.Open[word] |= cell
	e.letters[word] &^= cell
	e.words.Reserve(1)
	e.offer(word, cell)
}

// offer queues a word for some of its cells, if any. The queue has room.
func (e *Engine) offer(word int, cells uint64) {
	e.words.Tail = offer(e.words.Cells, e.words.Tail, word, &e.seeds[word], cells)
}

// offer has no branch to mispredict: the tail moves only for a word that had no seeds, and has now.
func offer(queue []int32, tail, word int, seeds *uint64, cells uint64) int {
	old := *seeds
	*seeds, queue[tail] = old|cells, int32(word)
	if old != 0 {
		cells = 0
	}
	if cells != 0 {
		tail++
	}
	return tail
}

// fillRows floods a word at a time, until it has filled about limit of them, or
// has found a treasure or the last key of a letter.
func (e *Engine) fillRows(limit int) {
	for q := &e.words; limit > 0 && q.Len() > 0 && e.goesOn(); {
		word := int(q.Cells[q.Head])
		if *e.stateOf(word)&surrounded == 0 {
			for _, step := range [4]int{-tileRows, tileRows, -e.Strip, e.Strip} {
				e.need(word + step)
			}
			*e.stateOf(word) |= surrounded
		}
		hasPrizes := *e.stateOf(word)&hasPrizes != 0
		n := min(limit, 256)
		if hasPrizes {
			n = 1
		}
		q.Reserve(4 * n)
		n = e.fillWords(n)
		if limit, e.work.Words = limit-n, e.work.Words+n; hasPrizes {
			e.collectRow(word)
		}
	}
}

// fillWords takes up to n words from the queue, fills the runs that hold their
// seeds, and queues the open cells around those. It stops before a word, other
// than the first, whose tile needs more. It holds no call, so that its
// variables stay in registers.
func (e *Engine) fillWords(n int) int {
	open, queue := e.Open, e.words.Cells
	seeds := e.seeds[:len(open):len(open)]
	open = open[:len(open):len(open)]
	head, tail := e.words.Head, e.words.Tail
	end := head + n
	for word := int(queue[head]); ; {
		rows, waiting := (*[3]uint64)(open[word-1:word+2:word+2]), (*[3]uint64)(seeds[word-1:word+2:word+2])
		row := rows[1]
		cells := fillRuns(row, waiting[1]&row)
		if cells>>1&(row^cells) != 0 {
			cells = fillLongRuns(row, cells)
		}
		rows[1], waiting[1] = row^cells, 0
		e.work.Cells += bits.OnesCount64(cells)
		tail = offer(queue, tail, word-1, &waiting[0], cells&rows[0])
		tail = offer(queue, tail, word+1, &waiting[2], cells&rows[2])
		if cells&1 != 0 {
			left := word - e.Strip
			tail = offer(queue, tail, left, &seeds[left], open[left]&(1<<63))
		}
		if cells>>63 != 0 {
			right := word + e.Strip
			tail = offer(queue, tail, right, &seeds[right], open[right]&1)
		}
		if head++; head == tail || head == end {
			break
		}
		if word = int(queue[head]); e.state[uint(word)/tileRows]&(surrounded|hasPrizes) != surrounded {
			break
		}
	}
	n, e.words.Head, e.words.Tail = head-e.words.Head, head, tail
	return n
}
