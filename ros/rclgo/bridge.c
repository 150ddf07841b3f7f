#include "bridge.h"

#include <dlfcn.h>
#include <rcl/error_handling.h>
#include <rcl/graph.h>

_Static_assert(sizeof(rmw_request_id_t) <= INBOX_TAG_SIZE, "a request id must fit in a tag");

// Without the flags from cgo-flags.sh, rclgo finds only the standard Humble install.
#ifndef BTNAV_ROS_DISTRO
#define BTNAV_ROS_DISTRO humble
#endif
#define QUOTE(word) #word
#define QUOTE_VALUE(macro) QUOTE(macro)

const char *btnav_distro(void) { return QUOTE_VALUE(BTNAV_ROS_DISTRO); }

static char *error_of(rcl_ret_t code) {
  if (code == RCL_RET_OK) return NULL;
  char *error = strdup(rcl_get_error_string().str);
  rcl_reset_error();
  return error;
}

// The library stays loaded for good, since the middleware keeps pointers into it.
char *btnav_load(const char *library, const char *symbol, void **found) {
  void *handle = dlopen(library, RTLD_LAZY);
  *found = handle ? dlsym(handle, symbol) : NULL;
  return *found ? NULL : strdup(dlerror());
}

const void *btnav_type_support(void *getter) { return ((const void *(*)(void))getter)(); }

static rmw_serialized_message_t borrowed(const uint8_t *bytes, size_t size) {
  return (rmw_serialized_message_t){.buffer = (uint8_t *)bytes, .buffer_length = size, .buffer_capacity = size, .allocator = rcl_get_default_allocator()};
}

char *btnav_to_struct(message_type type, const uint8_t *bytes, size_t size, void **message) {
  rmw_serialized_message_t serialized = borrowed(bytes, size);
  *message = type.create();
  char *error = error_of(rmw_deserialize(&serialized, type.support, *message));
  if (error) type.destroy(*message);
  return error;
}

void btnav_destroy(message_type type, void *message) { type.destroy(message); }

static rcl_event_callback_t announcer(const inbox_flag *flag) { return flag ? inbox_announce : NULL; }

char *btnav_watch_subscription(const rcl_subscription_t *subscription, const inbox_flag *flag) {
  return error_of(rcl_subscription_set_on_new_message_callback(subscription, announcer(flag), flag));
}

char *btnav_watch_client(const rcl_client_t *client, const inbox_flag *flag) {
  return error_of(rcl_client_set_on_new_response_callback(client, announcer(flag), flag));
}

char *btnav_watch_service(const rcl_service_t *service, const inbox_flag *flag) {
  return error_of(rcl_service_set_on_new_request_callback(service, announcer(flag), flag));
}

char *btnav_take_messages(const rcl_subscription_t *subscription, inbox_batch *batch) {
  rmw_serialized_message_t message = borrowed(NULL, 0);
  rcl_ret_t code = RCL_RET_OK;
  for (; batch->tried < batch->limit; batch->tried++) {
    code = rcl_take_serialized_message(subscription, &message, NULL, NULL);
    if (code != RCL_RET_OK) break;
    inbox_add(batch, NULL, 0, message.buffer, message.buffer_length);
  }
  free(message.buffer);
  return code == RCL_RET_SUBSCRIPTION_TAKE_FAILED ? NULL : error_of(code);
}

typedef rcl_ret_t take_struct(const void *endpoint, rmw_request_id_t *id, void *message);

static char *take_structs(take_struct *take, const void *endpoint, message_type type, inbox_batch *batch) {
  rmw_serialized_message_t bytes = borrowed(NULL, 0);
  char *last_error = NULL;
  for (; batch->tried < batch->limit; batch->tried++) {
    rmw_request_id_t id = {0};
    void *message = type.create();
    rcl_ret_t code = take(endpoint, &id, message);
    if (code == RCL_RET_OK) code = rmw_serialize(message, type.support, &bytes);
    type.destroy(message);
    if (code == RCL_RET_OK) {
      inbox_add(batch, &id, sizeof id, bytes.buffer, bytes.buffer_length);
      continue;
    }
    if (rcl_error_is_set()) {
      free(last_error);
      last_error = error_of(code);
    }
    // Finding nothing does not mean that nothing is left: Fast DDS says so for each reply that
    // was meant for another client.
    if (batch->tried + 1 >= batch->announced) break;
  }
  free(bytes.buffer);
  return last_error;
}

static rcl_ret_t take_reply(const void *client, rmw_request_id_t *id, void *reply) { return rcl_take_response(client, id, reply); }
static rcl_ret_t take_request(const void *service, rmw_request_id_t *id, void *request) { return rcl_take_request(service, id, request); }

char *btnav_take_replies(const rcl_client_t *client, message_type type, inbox_batch *batch) { return take_structs(take_reply, client, type, batch); }
char *btnav_take_requests(const rcl_service_t *service, message_type type, inbox_batch *batch) { return take_structs(take_request, service, type, batch); }

char *btnav_publish(const rcl_publisher_t *publisher, const uint8_t *bytes, size_t size) {
  rmw_serialized_message_t message = borrowed(bytes, size);
  return error_of(rcl_publish_serialized_message(publisher, &message, NULL));
}

char *btnav_call(const rcl_client_t *client, message_type type, const uint8_t *bytes, size_t size, int64_t *call) {
  void *request;
  char *error = btnav_to_struct(type, bytes, size, &request);
  if (error) return error;
  error = error_of(rcl_send_request(client, request, call));
  type.destroy(request);
  return error;
}

char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out) {
  rcl_ret_t code = rcl_send_response(service, &id, reply);
  *timed_out = code == RCL_RET_TIMEOUT;
  return error_of(code);
}

bool btnav_server_is_ready(const rcl_node_t *node, const rcl_client_t *client) {
  bool ready = false;
  free(error_of(rcl_service_server_is_available(node, client, &ready)));
  return ready;
}
