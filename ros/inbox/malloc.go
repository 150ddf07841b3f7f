//go:build linux

package inbox

/*
#include <malloc.h>

static void return_large_blocks(void) {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
#endif
}
*/
import "C"

// Cyclone goes through receive buffers of just over 1 MiB. Having seen one freed, glibc would
// hold on to the later ones, which adds 2 MiB to the process.
func init() { C.return_large_blocks() }
