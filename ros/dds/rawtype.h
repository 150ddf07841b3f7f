// A Cyclone DDS type without keys, whose samples are left as the bytes they are on the wire.
#ifndef BTNAV_RAWTYPE_H
#define BTNAV_RAWTYPE_H

#include <dds/version.h>

#if DDS_VERSION_MAJOR == 0 && DDS_VERSION_MINOR < 10
#error "The dds build needs Cyclone DDS 0.10 or newer. Use the rclgo build, or point PKG_CONFIG_PATH at a newer Cyclone DDS."
#endif

#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>

typedef struct {
  struct ddsi_serdata base;
  uint32_t size;
  uint16_t vendor; // of the RTPS packet that brought it; zero from within this process
  uint8_t bytes[];
} raw_data;

// The application's form of a sample, which only topic filters see, is a `const raw_data *`.
struct ddsi_sertype *btnav_raw_type(const char *name);
raw_data *btnav_raw_data(const struct ddsi_sertype *type, enum ddsi_serdata_kind kind, size_t size);

#endif
