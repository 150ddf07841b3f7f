//go:build dds

#include "cyclone.h"

#include <dds/ddsrt/heap.h>
#include <endian.h>
#include <stdio.h>

#include "rawtype.h"

_Static_assert(sizeof(origin) <= INBOX_TAG_SIZE, "an origin must fit in a tag");

enum { TAKEN_AT_ONCE = 32, SERVICE_PREFIX_SIZE = ENCAPSULATION_SIZE + sizeof(service_header) };

// in_order converts between the host's byte order and the one that a message states.
static service_header in_order(service_header header, const uint8_t *encapsulation) {
  if (encapsulation[1] & 1) return (service_header){htole64(header.client), (int64_t)htole64((uint64_t)header.call)};
  return (service_header){htobe64(header.client), (int64_t)htobe64((uint64_t)header.call)};
}

static service_header header_of(const raw_data *data) {
  service_header header = {0};
  if (data->size < SERVICE_PREFIX_SIZE) return header;
  memcpy(&header, data->bytes + ENCAPSULATION_SIZE, sizeof header);
  return in_order(header, data->bytes);
}

static bool is_for_us(const void *sample, void *e) { return header_of(*(const raw_data *const *)sample).client == ((entity *)e)->only_client; }

static void data_arrived(dds_entity_t reader, void *e) { inbox_announce(((entity *)e)->on_data, 1); }

static void count_matches(entity *e, uint32_t count) {
  __atomic_store_n(&e->matched, count, __ATOMIC_SEQ_CST);
  __atomic_fetch_add(&e->changes, 1, __ATOMIC_SEQ_CST);
  if (e->on_match) inbox_announce(e->on_match, 1);
}

static void reader_matched(dds_entity_t reader, const dds_subscription_matched_status_t status, void *e) { count_matches(e, status.current_count); }
static void writer_matched(dds_entity_t writer, const dds_publication_matched_status_t status, void *e) { count_matches(e, status.current_count); }

static dds_qos_t *qos_with(const char *user_data) {
  dds_qos_t *qos = dds_create_qos();
  dds_qset_userdata(qos, user_data, strlen(user_data));
  return qos;
}

dds_entity_t btnav_create_participant(dds_domainid_t domain, const char *user_data) {
  dds_qos_t *qos = qos_with(user_data);
  dds_entity_t participant = dds_create_participant(domain, qos, NULL);
  dds_delete_qos(qos);
  return participant;
}

// A keep-last writer overwrites what a stalled reader has not acknowledged, so it never blocks.
static dds_qos_t *endpoint_qos(profile wanted, const char *user_data) {
  dds_qos_t *qos = qos_with(user_data);
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, wanted.depth);
  dds_qset_reliability(qos, wanted.best_effort ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE, 0);
  dds_qset_writer_data_lifecycle(qos, false);
  if (wanted.latched) {
    dds_qset_durability(qos, DDS_DURABILITY_TRANSIENT_LOCAL);
    dds_qset_durability_service(qos, 0, DDS_HISTORY_KEEP_LAST, wanted.depth, DDS_LENGTH_UNLIMITED, DDS_LENGTH_UNLIMITED, DDS_LENGTH_UNLIMITED);
  }
  return qos;
}

dds_return_t btnav_open(entity *e, dds_entity_t participant, const char *topic, const char *type_name, profile wanted, const char *user_data) {
  struct ddsi_sertype *type = btnav_raw_type(type_name);
  e->topic = dds_create_topic_sertype(participant, topic, &type, NULL, NULL, NULL);
  if (e->topic < 0) {
    ddsi_sertype_free(type);
    return e->topic;
  }
  e->type = type;
  if (e->only_client) dds_set_topic_filter_and_arg(e->topic, is_for_us, e);
  dds_qos_t *qos = endpoint_qos(wanted, user_data);
  dds_listener_t *listener = dds_create_listener(e);
  if (e->is_reader) {
    dds_lset_data_available(listener, data_arrived);
    dds_lset_subscription_matched(listener, reader_matched);
    e->handle = dds_create_reader(participant, e->topic, qos, listener);
  } else {
    dds_lset_publication_matched(listener, writer_matched);
    e->handle = dds_create_writer(participant, e->topic, qos, listener);
  }
  dds_delete_listener(listener);
  dds_delete_qos(qos);
  return e->handle < 0 ? e->handle : DDS_RETCODE_OK;
}

// Deleting waits for listeners that are running, and for a writer's last acknowledgements.
void btnav_close(entity *e) {
  if (e->handle > 0) dds_delete(e->handle);
  if (e->topic > 0) dds_delete(e->topic);
  free(e);
}

dds_return_t btnav_write(const entity *e, service_header header, const uint8_t *message, size_t size) {
  if (size < ENCAPSULATION_SIZE) return DDS_RETCODE_BAD_PARAMETER;
  size_t header_size = e->is_service ? sizeof header : 0;
  raw_data *data = btnav_raw_data(e->type, SDK_DATA, size + header_size);
  header = in_order(header, message);
  memcpy(data->bytes, message, ENCAPSULATION_SIZE);
  memcpy(data->bytes + ENCAPSULATION_SIZE, &header, header_size);
  memcpy(data->bytes + ENCAPSULATION_SIZE + header_size, message + ENCAPSULATION_SIZE, size - ENCAPSULATION_SIZE);
  data->size = (data->size + 3) & ~3u;
  return dds_writecdr(e->handle, &data->base);
}

static void add_to_batch(const entity *e, inbox_batch *batch, const raw_data *data, dds_instance_handle_t writer) {
  origin from = {.writer = writer, .vendor = data->vendor};
  if (!e->is_service || data->vendor == VENDOR_FAST_DDS) {
    inbox_add(batch, &from, sizeof from, data->bytes, data->size);
  } else if (data->size >= SERVICE_PREFIX_SIZE) {
    // The copy starts at the header's last four bytes, which then become the encapsulation.
    size_t record = batch->used;
    from.header = header_of(data);
    inbox_add(batch, &from, sizeof from, data->bytes + sizeof from.header, data->size - sizeof from.header);
    if (batch->used > record) memcpy(batch->records + record + sizeof(inbox_record), data->bytes, ENCAPSULATION_SIZE);
  }
}

void btnav_take(const entity *e, inbox_batch *batch) {
  struct ddsi_serdata *taken[TAKEN_AT_ONCE];
  dds_sample_info_t infos[TAKEN_AT_ONCE];
  while (batch->tried < batch->limit) {
    uint32_t left = batch->limit - batch->tried, wanted = left < TAKEN_AT_ONCE ? left : TAKEN_AT_ONCE;
    dds_return_t count = dds_takecdr(e->handle, taken, wanted, infos, DDS_ANY_STATE);
    for (dds_return_t i = 0; i < count; i++, batch->tried++) {
      if (infos[i].valid_data) add_to_batch(e, batch, (const raw_data *)taken[i], infos[i].publication_handle);
      ddsi_serdata_unref(taken[i]);
    }
    if (count < (dds_return_t)wanted) return;
  }
}

static bool describe(const entity *e, dds_instance_handle_t handle, peer *p) {
  dds_builtintopic_endpoint_t *endpoint = (e->is_reader ? dds_get_matched_publication_data : dds_get_matched_subscription_data)(e->handle, handle);
  if (!endpoint) return false;
  *p = (peer){.handle = handle, .vendor = (uint16_t)(endpoint->key.v[0] << 8 | endpoint->key.v[1])};
  void *user_data = NULL;
  size_t size = 0;
  if (dds_qget_userdata(endpoint->qos, &user_data, &size) && user_data) {
    snprintf(p->user_data, sizeof p->user_data, "%.*s", (int)size, (const char *)user_data);
    dds_free(user_data);
  }
  dds_builtintopic_free_endpoint(endpoint);
  return true;
}

size_t btnav_peers(const entity *e, peer *peers, size_t room) {
  dds_instance_handle_t *handles = ddsrt_malloc(room * sizeof *handles);
  dds_return_t count = (e->is_reader ? dds_get_matched_publications : dds_get_matched_subscriptions)(e->handle, handles, room);
  size_t found = 0;
  if (count > (dds_return_t)room) {
    found = (size_t)count;
  } else {
    for (dds_return_t i = 0; i < count; i++) found += describe(e, handles[i], &peers[found]);
  }
  ddsrt_free(handles);
  return found;
}
