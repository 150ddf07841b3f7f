// The few calls that the Go side makes, on a type whose samples are plain CDR bytes.
#ifndef BTNAV_CYCLONE_H
#define BTNAV_CYCLONE_H

#include <dds/dds.h>

#include "../internal/inbox/inbox.h"

enum { ENCAPSULATION_SIZE = 4, VENDOR_FAST_DDS = 0x010f };

// A service_header follows the encapsulation of each request and reply, in its byte order.
typedef struct {
  uint64_t client;
  int64_t call;
} service_header;

// An origin is the inbox tag of a received message.
typedef struct {
  service_header header;
  dds_instance_handle_t writer;
  uint16_t vendor;
} origin;

// An entity is a reader or a writer. Listeners keep matched and changes up to date.
typedef struct {
  dds_entity_t topic, handle;
  const struct ddsi_sertype *type;
  bool is_reader, is_service;
  uint32_t matched, changes;
  uint64_t only_client; // if not zero, replies to any other client are dropped on arrival
  inbox_flag *on_data, *on_match;
} entity;

typedef struct {
  int32_t depth;
  bool best_effort, latched;
} profile;

// A peer is an endpoint that an entity is matched with.
typedef struct {
  dds_instance_handle_t handle;
  uint16_t vendor;
  char user_data[256];
} peer;

dds_entity_t btnav_create_participant(dds_domainid_t domain, const char *user_data);
dds_return_t btnav_open(entity *e, dds_entity_t participant, const char *topic, const char *type, profile qos, const char *user_data);
void btnav_close(entity *e);
// btnav_write ignores the header unless the entity belongs to a service.
dds_return_t btnav_write(const entity *e, service_header header, const uint8_t *message, size_t size);
void btnav_take(const entity *e, inbox_batch *batch);
// btnav_peers returns how many peers there are, and describes them if they all fit.
size_t btnav_peers(const entity *e, peer *peers, size_t room);

#endif
