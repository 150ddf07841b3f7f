package rclgo

// #include "bridge.h"
import "C"

import (
	"fmt"
	"unsafe"

	"btnav/msgs"
	"btnav/ros/internal/cstruct"
	"btnav/ros/internal/inbox"
)

// toStruct fills a block with a request or a reply.
func (m messageType) toStruct(block *cstruct.Block, message []byte) error {
	if err := block.Fill(m.layout, message); err != nil {
		return fmt.Errorf("the message does not fit the installed %s, whose package may be of another release: %w", m.name, err)
	}
	return nil
}

// takeStructs fills a batch with the requests or replies that a task takes, and returns the last error.
func (t *transport) takeStructs(task, handle unsafe.Pointer, kind messageType, batch *C.inbox_batch) (last error) {
	for ; batch.tried < batch.limit; batch.tried++ {
		job := C.job{endpoint: handle, _type: kind.members, batch: batch}
		if err := perform(task, &job, nil); err != nil {
			last = err
		}
		if job.taken != nil {
			t.encoder.Reset(msgs.AnyDistro)
			kind.layout.ToCDR(&t.encoder, job.taken)
			inbox.Call(C.btnav_exchange_taken, &job, t.encoder.Bytes())
		} else if batch.tried+1 >= batch.announced {
			// Until then, finding nothing does not mean that nothing is left: Fast DDS says so for
			// each reply that was meant for another client.
			break
		}
	}
	return last
}
