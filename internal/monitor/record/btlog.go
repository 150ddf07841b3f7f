package record

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	btlogMagic = "BTCPP4-FileLogger2\x01"
	// mostBTLogChanges is 900 MB of them.
	mostBTLogChanges = 100_000_000
)

// BTLog is the part of a recording that BehaviorTree.CPP's log format has room for: the status
// changes of one tree.
type BTLog struct {
	tree  Tree
	clock time.Duration // the machine's time at the first goal
	start time.Duration
	ticks []timedTicks
}

type timedTicks struct {
	Ticks
	last time.Duration
}

// BTLog takes the tree of the goal that the recording was saved for, or else the last one.
func (r Recording) BTLog() (*BTLog, error) {
	var (
		log     BTLog
		subject = r.Subject()
		found   bool
		changes float64
	)
	for at, record := range r.All() {
		if tree, ok := record.(*Tree); ok {
			if found {
				break
			}
			log, changes = BTLog{tree: *tree}, 0
		}
		switch record := record.(type) {
		case *Goal:
			if found = found || record.Number == subject; log.clock == 0 {
				log.clock, log.start = record.Clock, at
			}
		case *Ticks:
			if len(record.Changes) > 0 {
				log.ticks = append(log.ticks, timedTicks{*record, at})
				changes += record.Total()
			}
		}
	}
	if len(log.tree.Nodes) == 0 {
		return nil, errors.New("no tree ran in this recording")
	}
	if source := r.Sources()[log.tree.Fingerprint()]; source != nil {
		log.tree.XML = source.XML
	}
	if len(log.tree.XML) == 0 {
		return nil, errors.New("the recording is cut before the tree's XML")
	}
	if changes > mostBTLogChanges {
		return nil, fmt.Errorf("the recording has more than the limit of %d status changes", mostBTLogChanges)
	}
	return &log, nil
}

// Write writes a .btlog file.
func (l *BTLog) Write(to io.Writer) error {
	out := bufio.NewWriter(to) // it keeps its first error for Flush
	head := binary.LittleEndian.AppendUint32([]byte(btlogMagic), uint32(len(l.tree.XML)))
	_, _ = out.Write(binary.LittleEndian.AppendUint64(append(head, l.tree.XML...), uint64(l.clock.Microseconds())))
	var since time.Duration
	var entry [9]byte
	for _, ticks := range l.ticks {
		for at := range ticks.Times(ticks.last) {
			since = max(since, at-l.start)
			binary.LittleEndian.PutUint64(entry[:], uint64(since.Microseconds())) // the low 48 bits stay
			for uid, status := range ticks.Changes.All() {
				binary.LittleEndian.PutUint16(entry[6:], uid)
				entry[8] = byte(status)
				_, _ = out.Write(entry[:])
			}
		}
	}
	return out.Flush()
}
