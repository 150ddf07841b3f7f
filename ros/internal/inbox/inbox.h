// The half of package inbox that runs in C. It is all inline so that each transport can include it.
#ifndef BTNAV_INBOX_H
#define BTNAV_INBOX_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

enum { INBOX_ASLEEP = 1, INBOX_INPUT = 2, INBOX_WOKEN = 4, INBOX_TAG_SIZE = 32 };

typedef struct {
  uint32_t state;
  int fd;
} inbox_bell;

typedef struct {
  uint32_t announced; // arrivals since the node last looked
  inbox_bell *bell;   // null for a stream
} inbox_flag;

// An inbox_record is followed by its message, padded to a multiple of 8.
typedef struct {
  uint64_t size;
  uint8_t tag[INBOX_TAG_SIZE];
} inbox_record;

// An inbox_batch asks for at most limit messages, and holds those that were taken.
typedef struct {
  uint32_t limit, announced;
  uint32_t tried; // how much of the limit was used up
  uint8_t *records;
  size_t used, capacity;
} inbox_batch;

// inbox_announce has the signature of an rmw_event_callback_t. Any thread may call it.
static inline void inbox_announce(const void *pointer, size_t count) {
  inbox_flag *flag = (inbox_flag *)pointer;
  __atomic_fetch_add(&flag->announced, (uint32_t)count, __ATOMIC_SEQ_CST);
  if (flag->bell && __atomic_fetch_or(&flag->bell->state, INBOX_INPUT, __ATOMIC_SEQ_CST) == INBOX_ASLEEP) {
    eventfd_write(flag->bell->fd, 1);
  }
}

// inbox_add copies a message, and what the transport knows of its origin, into the batch.
static inline void inbox_add(inbox_batch *batch, const void *tag, size_t tag_size, const void *message, size_t size) {
  size_t end = batch->used + sizeof(inbox_record) + ((size + 7) & ~(size_t)7);
  if (end > batch->capacity) {
    uint8_t *grown = realloc(batch->records, end + batch->used);
    if (!grown) return;
    batch->records = grown;
    batch->capacity = end + batch->used;
  }
  inbox_record *record = (inbox_record *)(batch->records + batch->used);
  record->size = size;
  if (tag_size) memcpy(record->tag, tag, tag_size);
  memcpy(record + 1, message, size);
  batch->used = end;
}

#endif
