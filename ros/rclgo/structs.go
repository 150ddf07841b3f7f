package rclgo

// #include "bridge.h"
import "C"

import (
	"fmt"

	"btnav/msgs"
	"btnav/ros/internal/cstruct"
)

// toStruct fills a block with a request or a reply.
func (m messageType) toStruct(block *cstruct.Block, message []byte) error {
	if err := block.Fill(m.layout, message); err != nil {
		return fmt.Errorf("the message does not fit the installed %s, whose package may be of another release: %w", m.name, err)
	}
	return nil
}

// takeStructs fills a batch with the requests or replies that take finds, and returns the last error.
func (t *transport) takeStructs(take func() C.taken_struct, kind messageType, batch *C.inbox_batch) (last error) {
	for ; batch.tried < batch.limit; batch.tried++ {
		taken := take()
		if err := errorOf(taken.error); err != nil {
			last = err
		}
		if taken.message != nil {
			t.encoder.Reset(msgs.AnyDistro)
			kind.layout.ToCDR(&t.encoder, taken.message)
			message := t.encoder.Bytes()
			C.btnav_exchange_taken(taken, kind.members, batch, firstOf(message), C.size_t(len(message)))
		} else if batch.tried+1 >= batch.announced {
			// Until then, finding nothing does not mean that nothing is left: Fast DDS says so for
			// each reply that was meant for another client.
			break
		}
	}
	return last
}
