//go:build dds

#include "rawtype.h"

#include <dds/ddsrt/heap.h>
#include <string.h>

#if DDS_VERSION_MAJOR > 0
#include <dds/ddsi/ddsi_radmin.h>
#else
#include <dds/ddsi/q_radmin.h>
#define ddsi_rdata nn_rdata
#define DDSI_RMSG_PAYLOADOFF NN_RMSG_PAYLOADOFF
#define DDSI_RDATA_PAYLOAD_OFF NN_RDATA_PAYLOAD_OFF
#endif

enum { RTPS_VENDOR_OFFSET = 6 };

static const raw_data *raw(const struct ddsi_serdata *data) { return (const raw_data *)data; }

// Cyclone sends whole words, and reads up to three bytes past the size to fill the last.
raw_data *btnav_raw_data(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, size_t size) {
  size_t padded = (size + 3) & ~(size_t)3;
  raw_data *data = ddsrt_malloc(sizeof *data + padded);
  ddsi_serdata_init(&data->base, type, kind);
  data->base.hash = type->serdata_basehash;
  data->size = (uint32_t)size;
  data->vendor = 0;
  memset(data->bytes + size, 0, padded - size);
  return data;
}

static struct ddsi_serdata *from_fragments(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, const struct ddsi_rdata *fragment, size_t size) {
  raw_data *data = btnav_raw_data(type, kind, size);
  const unsigned char *vendor = DDSI_RMSG_PAYLOADOFF(fragment->rmsg, RTPS_VENDOR_OFFSET);
  data->vendor = (uint16_t)(vendor[0] << 8 | vendor[1]);
  // Fragments come in order and leave no gap, but may overlap.
  for (size_t filled = 0; fragment; fragment = fragment->nextfrag) {
    size_t end = fragment->maxp1 < size ? fragment->maxp1 : size;
    if (end <= filled) continue;
    const unsigned char *payload = DDSI_RMSG_PAYLOADOFF(fragment->rmsg, DDSI_RDATA_PAYLOAD_OFF(fragment));
    memcpy(data->bytes + filled, payload + (filled - fragment->min), end - filled);
    filled = end;
  }
  return &data->base;
}

static struct ddsi_serdata *from_pieces(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, ddsrt_msg_iovlen_t count, const ddsrt_iovec_t *pieces, size_t size) {
  raw_data *data = btnav_raw_data(type, kind, size);
  for (size_t i = 0, filled = 0; i < (size_t)count && filled < size; i++) {
    size_t length = pieces[i].iov_len < size - filled ? pieces[i].iov_len : size - filled;
    memcpy(data->bytes + filled, pieces[i].iov_base, length);
    filled += length;
  }
  return &data->base;
}

static struct ddsi_serdata *from_keyhash(const struct ddsi_sertype *type, const struct ddsi_keyhash *hash) {
  return &btnav_raw_data(type, SDK_KEY, 0)->base;
}

static struct ddsi_serdata *from_sample(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, const void *sample) {
  return kind == SDK_KEY ? from_keyhash(type, NULL) : NULL;
}

static struct ddsi_serdata *to_untyped(const struct ddsi_serdata *data) {
  struct ddsi_serdata *key = from_keyhash(data->type, NULL);
  key->type = NULL;
  return key;
}

static uint32_t size_of(const struct ddsi_serdata *data) { return raw(data)->size; }

static void copy_out(const struct ddsi_serdata *data, size_t offset, size_t size, void *to) { memcpy(to, raw(data)->bytes + offset, size); }

static struct ddsi_serdata *lend(const struct ddsi_serdata *data, size_t offset, size_t size, ddsrt_iovec_t *loan) {
  *loan = (ddsrt_iovec_t){.iov_base = (void *)(raw(data)->bytes + offset), .iov_len = size};
  return ddsi_serdata_ref(data);
}

static void take_back(struct ddsi_serdata *data, const ddsrt_iovec_t *loan) { ddsi_serdata_unref(data); }

static bool to_sample(const struct ddsi_serdata *data, void *sample, void **buffer, void *limit) {
  *(const raw_data **)sample = raw(data);
  return true;
}

static bool key_to_sample(const struct ddsi_sertype *type, const struct ddsi_serdata *data, void *sample, void **buffer, void *limit) { return true; }
static bool same_key(const struct ddsi_serdata *a, const struct ddsi_serdata *b) { return true; }
static void free_data(struct ddsi_serdata *data) { ddsrt_free(data); }
static void zero_keyhash(const struct ddsi_serdata *data, struct ddsi_keyhash *hash, bool md5) { memset(hash, 0, sizeof *hash); }

static const struct ddsi_serdata_ops data_ops = {
    .eqkey = same_key,
    .get_size = size_of,
    .from_ser = from_fragments,
    .from_ser_iov = from_pieces,
    .from_keyhash = from_keyhash,
    .from_sample = from_sample,
    .to_ser = copy_out,
    .to_ser_ref = lend,
    .to_ser_unref = take_back,
    .to_sample = to_sample,
    .to_untyped = to_untyped,
    .untyped_to_sample = key_to_sample,
    .free = free_data,
    .get_keyhash = zero_keyhash,
};

static void free_type(struct ddsi_sertype *type) {
  ddsi_sertype_fini(type);
  ddsrt_free(type);
}

static void zero_samples(const struct ddsi_sertype *type, void *samples, size_t count) { memset(samples, 0, count * sizeof(raw_data *)); }

static void resize_samples(void **pointers, const struct ddsi_sertype *type, void *old, size_t old_count, size_t count) {
  const raw_data **samples = ddsrt_realloc(old, count * sizeof *samples);
  for (size_t i = 0; i < count; i++) pointers[i] = &samples[i];
}

static void free_samples(const struct ddsi_sertype *type, void **pointers, size_t count, dds_free_op_t what) {
  if (count > 0 && (what & DDS_FREE_ALL_BIT)) ddsrt_free(pointers[0]);
}

// Cyclone has compared and hashed the names already, and there is nothing else.
static bool same_type(const struct ddsi_sertype *a, const struct ddsi_sertype *b) { return true; }
static uint32_t hash_type(const struct ddsi_sertype *type) { return 0; }

static const struct ddsi_sertype_ops type_ops = {
    .version = ddsi_sertype_v0,
    .free = free_type,
    .zero_samples = zero_samples,
    .realloc_samples = resize_samples,
    .free_samples = free_samples,
    .equal = same_type,
    .hash = hash_type,
};

struct ddsi_sertype *btnav_raw_type(const char *name) {
  struct ddsi_sertype *type = ddsrt_calloc(1, sizeof *type);
  ddsi_sertype_init_flags(type, name, &type_ops, &data_ops, DDSI_SERTYPE_FLAG_TOPICKIND_NO_KEY);
  type->allowed_data_representation = DDS_DATA_REPRESENTATION_FLAG_XCDR1;
  return type;
}
