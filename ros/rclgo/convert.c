#include "convert.h"

#include <rosidl_runtime_c/string.h>
#include <rosidl_typesupport_introspection_c/field_types.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");

#define KIND(name) rosidl_typesupport_introspection_c__ROS_TYPE_##name

typedef rosidl_typesupport_introspection_c__MessageMember field;

// Every rosidl sequence starts like this.
typedef struct {
  void *data;
  size_t size, capacity;
} sequence;

static const uint8_t encapsulation[4] = {0, 1, 0, 0};

// The sizes of the plain kinds. Wide strings and long doubles have none: middlewares disagree on them.
static const uint8_t plain_sizes[256] = {
    [KIND(BOOLEAN)] = 1, [KIND(OCTET)] = 1, [KIND(CHAR)] = 1,   [KIND(INT8)] = 1,  [KIND(UINT8)] = 1,
    [KIND(INT16)] = 2,   [KIND(UINT16)] = 2, [KIND(INT32)] = 4, [KIND(UINT32)] = 4, [KIND(FLOAT)] = 4,
    [KIND(INT64)] = 8,   [KIND(UINT64)] = 8, [KIND(DOUBLE)] = 8,
};

static bool is_sequence(const field *f) { return f->is_array_ && (f->array_size_ == 0 || f->is_upper_bound_); }

static const layout *nested(const field *f) { return f->members_->data; }

static size_t element_size(const field *f) {
  if (f->type_id_ == KIND(MESSAGE)) return nested(f)->size_of_;
  return f->type_id_ == KIND(STRING) ? sizeof(rosidl_runtime_c__String) : plain_sizes[f->type_id_];
}

// Alignment counts from the end of the encapsulation.
static size_t padding(size_t offset, size_t alignment) { return (sizeof encapsulation - offset) & (alignment - 1); }

// The allocations of one struct form a list, which starts with the struct's own.
typedef struct block {
  struct block *next;
  max_align_t contents[];
} block;

typedef struct {
  uint8_t *bytes;
  size_t offset, size;
  block *last;
} reader;

static void *allocate(reader *r, size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2) return NULL;
  block *b = calloc(1, sizeof *b + total);
  if (!b) return NULL;
  if (r->last) r->last->next = b;
  r->last = b;
  return b->contents;
}

void btnav_free_struct(void *message) {
  for (block *b = (block *)((char *)message - offsetof(block, contents)), *next; b; b = next) {
    next = b->next;
    free(b);
  }
}

static inline uint8_t *consume(reader *r, size_t count, size_t size) {
  size_t start = r->offset + padding(r->offset, size);
  if (start > r->size || count * size > r->size - start) return NULL;
  r->offset = start + count * size;
  return r->bytes + start;
}

// Each element takes at least a byte, so a length is at most what is left.
static inline bool read_length(reader *r, size_t *length) {
  uint32_t value;
  const uint8_t *bytes = consume(r, 1, sizeof value);
  if (!bytes) return false;
  memcpy(&value, bytes, sizeof value);
  *length = value;
  return value <= r->size - r->offset;
}

static bool read_string(reader *r, rosidl_runtime_c__String *string) {
  if (!read_length(r, &string->capacity) || string->capacity == 0) return false;
  string->size = string->capacity - 1;
  string->data = (char *)consume(r, string->capacity, 1);
  return string->data[string->size] == '\0';
}

static bool read_struct(reader *r, const layout *type, char *message) {
  for (const field *f = type->members_; f < type->members_ + type->member_count_; f++) {
    char *value = message + f->offset_;
    size_t count = f->is_array_ ? f->array_size_ : 1, size = element_size(f);
    if (is_sequence(f)) {
      if (!read_length(r, &count)) return false;
      if (count == 0) continue;
      sequence *list = (sequence *)value;
      if (!(value = allocate(r, count, size))) return false;
      *list = (sequence){value, count, count};
    }
    if (plain_sizes[f->type_id_]) {
      const uint8_t *bytes = consume(r, count, size);
      if (!bytes) return false;
      memcpy(value, bytes, count * size);
      continue;
    }
    for (; count > 0; count--, value += size) {
      if (!size || !(f->type_id_ == KIND(STRING) ? read_string(r, (void *)value) : read_struct(r, nested(f), value))) return false;
    }
  }
  return true;
}

void *btnav_to_struct(const layout *type, const uint8_t *bytes, size_t size) {
  if (size < sizeof encapsulation || memcmp(bytes, encapsulation, 2) != 0) return NULL;
  reader r = {.offset = sizeof encapsulation, .size = size};
  void *message = allocate(&r, 1, type->size_of_);
  if (!message) return NULL;
  if ((r.bytes = allocate(&r, 1, size))) {
    memcpy(r.bytes, bytes, size);
    if (read_struct(&r, type, message)) return message;
  }
  btnav_free_struct(message);
  return NULL;
}

static inline bool append(cdr_buffer *b, const void *values, size_t count, size_t size) {
  const uint64_t zeros = 0;
  size_t start = b->size + padding(b->size, size), end = start + count * size;
  if (end + sizeof zeros > b->capacity) {
    size_t capacity = 2 * end + 256;
    uint8_t *grown = realloc(b->bytes, capacity);
    if (!grown) return false;
    b->bytes = grown;
    b->capacity = capacity;
  }
  memcpy(b->bytes + b->size, &zeros, sizeof zeros);
  memcpy(b->bytes + start, values, count * size);
  b->size = end;
  return true;
}

static inline bool write_length(cdr_buffer *b, size_t length) { return append(b, &(uint32_t){(uint32_t)length}, 1, sizeof(uint32_t)); }

static bool write_string(cdr_buffer *b, const rosidl_runtime_c__String *string) {
  return write_length(b, string->size + 1) && append(b, string->size ? string->data : "", string->size + 1, 1);
}

static bool write_struct(cdr_buffer *b, const layout *type, const char *message) {
  for (const field *f = type->members_; f < type->members_ + type->member_count_; f++) {
    const char *value = message + f->offset_;
    size_t count = f->is_array_ ? f->array_size_ : 1, size = element_size(f);
    if (is_sequence(f)) {
      const sequence *list = (const sequence *)value;
      if (!write_length(b, list->size)) return false;
      if (list->size == 0) continue;
      value = list->data;
      count = list->size;
    }
    if (plain_sizes[f->type_id_]) {
      if (!append(b, value, count, size)) return false;
      continue;
    }
    for (; count > 0; count--, value += size) {
      if (!size || !(f->type_id_ == KIND(STRING) ? write_string(b, (const void *)value) : write_struct(b, nested(f), value))) return false;
    }
  }
  return true;
}

bool btnav_to_cdr(const layout *type, const void *message, cdr_buffer *buffer) {
  buffer->size = 0;
  return append(buffer, encapsulation, sizeof encapsulation, 1) && write_struct(buffer, type, message);
}
