package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// The targets for our trees.
const (
	mostFailureShare = 0.1
	mostTimeRatio    = 1.05
)

// shortestTime is what any quicker trip counts as, so that milliseconds make no ratio.
const shortestTime = time.Second

type results []pair

func (r results) where(wanted func(pair) bool) results {
	return slices.DeleteFunc(slices.Clone(r), func(p pair) bool { return !wanted(p) })
}

func (r results) with(trouble string) results {
	return r.where(func(p pair) bool { return p.trouble == trouble })
}

func (r results) possible() results {
	return r.where(func(p pair) bool { return p.canBeMade && !p.refused })
}

// failures counts among the trips that can be made.
func (r results) failures(s side) int {
	return len(r.possible().where(func(p pair) bool { return !p.outcomes[s].arrived() }))
}

func (r results) onlyOursFailed() results {
	return r.where(func(p pair) bool { return p.outcomes[nav2].arrived() && !p.outcomes[ours].arrived() && !p.refused })
}

// medians compares like with like: the trips on which both arrived or, if none can be made, the
// time that it took to give up.
func (r results) medians() (seconds [2]float64, ok bool) {
	if len(r.possible()) > 0 {
		r = r.where(func(p pair) bool { return p.outcomes[nav2].arrived() && p.outcomes[ours].arrived() })
	}
	if len(r) == 0 {
		return seconds, false
	}
	for s := range seconds {
		times := make([]float64, len(r))
		for i, p := range r {
			times[i] = max(p.outcomes[s].took, shortestTime).Seconds()
		}
		slices.Sort(times)
		seconds[s] = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return seconds, true
}

// misses has a sentence for each target that our trees miss.
func (r results) misses() (misses []string) {
	if count := len(r.onlyOursFailed()); count > 0 {
		misses = append(misses, fmt.Sprintf("on %d trips Nav2's tree arrives and ours does not", count))
	}
	if we, they := r.failures(ours), r.failures(nav2); float64(we) > mostFailureShare*float64(they) {
		misses = append(misses, fmt.Sprintf("ours fail %d trips that can be made, which is more than %v of Nav2's %d", we, mostFailureShare, they))
	}
	for _, t := range troubles {
		if seconds, ok := r.with(t.name).medians(); ok && seconds[ours] > mostTimeRatio*seconds[nav2] {
			misses = append(misses, fmt.Sprintf("%s: our median time is %.3f of Nav2's, which is more than %v", t.name, seconds[ours]/seconds[nav2], mostTimeRatio))
		}
	}
	return misses
}

func (r results) printTable(out io.Writer) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	defer table.Flush()
	fmt.Fprintln(table, "trouble\ttrips\tcan be made\tNav2 failed\tours failed\tonly ours\tNav2's median s\tours\tratio\t")
	row := func(name string, r results) {
		times := "\t\t"
		if seconds, ok := r.medians(); ok {
			times = fmt.Sprintf("%.1f\t%.1f\t%.3f", seconds[nav2], seconds[ours], seconds[ours]/seconds[nav2])
		}
		if len(r) > 0 {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%s\t\n", name, len(r), len(r.possible()), r.failures(nav2), r.failures(ours), len(r.onlyOursFailed()), times)
		}
	}
	for _, t := range troubles {
		row(t.name, r.with(t.name))
	}
	row("all", r)
	refused := r.where(func(p pair) bool { return p.refused })
	fmt.Fprintf(table, "\nCounted apart: ours refused %d trips whose plan the footprint does not fit, under a controller that checks for no collisions; Nav2's drove %d of them.\n",
		len(refused), len(refused.where(func(p pair) bool { return p.outcomes[nav2].arrived() })))
}

// printFailures lists the trips that ours failed, first those that Nav2's did not.
func (r results) printFailures(out io.Writer, most int) {
	list := func(title string, r results) {
		if len(r) > 0 && most > 0 {
			fmt.Fprintf(out, "\n%s (%d of %d):\n", title, min(len(r), most), len(r))
		}
		for _, p := range r[:min(len(r), max(most, 0))] {
			fmt.Fprintf(out, "%s\n    %s\n    go run ./bench/trials --seed %d\n", p.story, p.outcomes[ours].fault, p.seed)
		}
	}
	list("Only ours failed", r.onlyOursFailed())
	list("Both failed, though the trip can be made", r.possible().where(func(p pair) bool { return !p.outcomes[nav2].arrived() && !p.outcomes[ours].arrived() }))
}
