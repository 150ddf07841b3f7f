// Converts between CDR and the C struct of a message, which is the only form that rcl's services
// take. rmw_serialize and rmw_deserialize could, but they rebuild their description of the type
// on each call and allocate every string, which on a path costs more than sending it.
#ifndef BTNAV_CONVERT_H
#define BTNAV_CONVERT_H

#include <rosidl_typesupport_introspection_c/message_introspection.h>

typedef rosidl_typesupport_introspection_c__MessageMembers layout;

typedef struct {
  uint8_t *bytes;
  size_t size, capacity;
} cdr_buffer;

// btnav_to_struct returns null if the bytes are not a little-endian message of this layout.
// Only btnav_free_struct can free the result, whose strings lie in one copy of the bytes.
void *btnav_to_struct(const layout *type, const uint8_t *bytes, size_t size);
void btnav_free_struct(void *message);

// btnav_to_cdr replaces the contents of the buffer, whose bytes the caller frees.
bool btnav_to_cdr(const layout *type, const void *message, cdr_buffer *buffer);

#endif
