//go:build linux

package inbox

/*
#cgo noescape invoke
#cgo nocallback invoke
#include "inbox.h"

static void invoke(inbox_task *task, void *job, const uint8_t *message, size_t size) { task(job, message, size); }

typedef struct {
  inbox_task *task;
  void *job;
  const uint8_t *message;
  size_t size;
} packed_call;

void inbox_invoke_packed(packed_call *call) { call->task(call->job, call->message, call->size); }
*/
import "C"

import (
	"unsafe"

	"btnav/internal/solo"
)

// Call runs an inbox_task for the node's goroutine. The job may point only to C's memory.
//
// After a sleep, an ordinary cgo call wakes the runtime's monitor thread, in case the call should
// block. That costs more than the rest of a tick, and is of no use while the node runs solo.
func Call[J any](task unsafe.Pointer, job *J, message []byte) {
	call(C.packed_call{
		task: (*C.inbox_task)(task), job: unsafe.Pointer(job),
		message: (*C.uint8_t)(unsafe.SliceData(message)), size: C.size_t(len(message)),
	})
}

func call(c C.packed_call) {
	if !solo.Alone() || !callQuietly(C.inbox_invoke_packed, unsafe.Pointer(&c)) {
		C.invoke(c.task, c.job, c.message, c.size)
	}
}
