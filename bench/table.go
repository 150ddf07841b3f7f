//go:build dds

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

// measure is a kind of reading.
type measure int

const (
	goalToPath measure = iota
	cancelToController
	successToResult
	privateAfterGoals
	startToActive
	idleCPU
	idleMiddleware
	idleWakeUps
	idleMemory
	idlePrivate
	sharedCPU
	sharedMiddleware
	sharedWakeUps
	sharedMemory
	sharedPrivate
	sharedFeedback
	sharedPaths
	ownCPU
	ownMiddleware
	ownWakeUps
	ownMemory
	ownPrivate
	ownFeedback
	ownPaths
	measures
)

// cost and driveCost say where the readings of one situation go.
type (
	cost      struct{ cpu, middleware, wakeUps, memory, private measure }
	driveCost struct {
		cost
		feedback, paths measure
	}
)

var (
	idleCost       = cost{idleCPU, idleMiddleware, idleWakeUps, idleMemory, idlePrivate}
	sharedTreeCost = driveCost{cost{sharedCPU, sharedMiddleware, sharedWakeUps, sharedMemory, sharedPrivate}, sharedFeedback, sharedPaths}
	ownTreeCost    = driveCost{cost{ownCPU, ownMiddleware, ownWakeUps, ownMemory, ownPrivate}, ownFeedback, ownPaths}
)

// row is a line of the table: a quantile of a measure, and the two that show its spread, if any.
type row struct {
	label               string
	measure             measure
	quantile, low, high float64
}

func delayRows(label string, m measure) []row {
	return []row{{label + ", ms", m, 0.5, 0.25, 0.75}, {"  99th percentile", m, 0.99, 0, 0}}
}

func medianRow(label string, m measure) row { return row{label, m, 0.5, 0, 1} }

func (c cost) rows(situation string) []row {
	return []row{
		medianRow("CPU "+situation+", % of a core", c.cpu),
		medianRow("  in the middleware's threads", c.middleware),
		medianRow("  wake-ups a second", c.wakeUps),
		medianRow("  resident memory, MiB", c.memory),
		medianRow("    not backed by a file", c.private),
	}
}

func (c driveCost) rows(situation string) []row {
	return append(c.cost.rows(situation), medianRow("  feedback a second", c.feedback), medianRow("  paths to the controller a second", c.paths))
}

var rows = slices.Concat(
	delayRows("Goal sent → controller has the path", goalToPath),
	delayRows("Cancel sent → controller has it", cancelToController),
	delayRows("Controller succeeds → client has the result", successToResult),
	[]row{medianRow("Memory backed by no file after those goals, MiB", privateAfterGoals)},
	sharedTreeCost.rows("on the shared tree"),
	ownTreeCost.rows("on its own tree"),
	idleCost.rows("with no goal"),
	[]row{medianRow("Process start → active, ms", startToActive)},
)

// quantile interpolates between the nearest readings.
func quantile(readings []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(readings))
	index, part := math.Modf(q * float64(len(sorted)-1))
	below, above := sorted[int(index)], sorted[min(int(index)+1, len(sorted)-1)]
	return below + part*(above-below)
}

// figure has three significant digits, and no exponent.
func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func (r row) cells(contenders []*contender) []string {
	reference := contenders[0].readings[r.measure]
	cells := []string{r.label, fmt.Sprint(len(reference))}
	for i, c := range contenders {
		readings := c.readings[r.measure]
		value := quantile(readings, r.quantile)
		cell := figure(value)
		if r.high > r.low {
			cell += fmt.Sprintf(" (%s–%s)", figure(quantile(readings, r.low)), figure(quantile(readings, r.high)))
		}
		cells = append(cells, cell)
		if base := quantile(reference, r.quantile); i > 0 && base > 0 {
			cells = append(cells, fmt.Sprintf("%.3f", value/base))
		} else if i > 0 {
			cells = append(cells, "")
		}
	}
	return cells
}

func printTable(w io.Writer, contenders []*contender) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	header := []string{"", "n", contenders[0].name}
	for _, c := range contenders[1:] {
		header = append(header, c.name, "÷ "+contenders[0].name)
	}
	fmt.Fprintln(table, strings.Join(header, "\t"))
	for _, r := range rows {
		if len(contenders[0].readings[r.measure]) > 0 {
			fmt.Fprintln(table, strings.Join(r.cells(contenders), "\t"))
		}
	}
	fmt.Fprintln(table, "\nMedians of n readings. In brackets: the quartiles of a delay, the range of anything else.")
	return table.Flush()
}
