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
char *btnav_load_type_support(const char *library, const char *symbol, const void **support) {
  void *handle = dlopen(library, RTLD_LAZY);
  const void *(*get)(void) = handle ? dlsym(handle, symbol) : NULL;
  if (!get) return strdup(dlerror());
  *support = get();
  return NULL;
}

static rmw_serialized_message_t borrowed(const uint8_t *bytes, size_t size) {
  return (rmw_serialized_message_t){.buffer = (uint8_t *)bytes, .buffer_length = size, .buffer_capacity = size, .allocator = rcl_get_default_allocator()};
}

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

static char *take_structs(take_struct *take, const void *endpoint, const layout *type, inbox_batch *batch) {
  cdr_buffer cdr = {0};
  char *error = NULL;
  for (; batch->tried < batch->limit; batch->tried++) {
    rmw_request_id_t id = {0};
    void *message = calloc(1, type->size_of_);
    if (!message) break;
    type->init_function(message, ROSIDL_RUNTIME_C_MSG_INIT_ALL);
    rcl_ret_t code = take(endpoint, &id, message);
    if (code == RCL_RET_OK && btnav_to_cdr(type, message, &cdr)) {
      inbox_add(batch, &id, sizeof id, cdr.bytes, cdr.size);
    } else if (code == RCL_RET_OK || rcl_error_is_set()) {
      free(error);
      error = code == RCL_RET_OK ? strdup("a message with a wstring or a long double was dropped") : error_of(code);
    }
    type->fini_function(message);
    free(message);
    // Finding nothing does not mean that nothing is left: Fast DDS says so for each reply that
    // was meant for another client.
    if (code != RCL_RET_OK && batch->tried + 1 >= batch->announced) break;
  }
  free(cdr.bytes);
  return error;
}

static rcl_ret_t take_reply(const void *client, rmw_request_id_t *id, void *reply) { return rcl_take_response(client, id, reply); }
static rcl_ret_t take_request(const void *service, rmw_request_id_t *id, void *request) { return rcl_take_request(service, id, request); }

char *btnav_take_replies(const rcl_client_t *client, const layout *type, inbox_batch *batch) { return take_structs(take_reply, client, type, batch); }
char *btnav_take_requests(const rcl_service_t *service, const layout *type, inbox_batch *batch) { return take_structs(take_request, service, type, batch); }

char *btnav_publish(const rcl_publisher_t *publisher, const uint8_t *bytes, size_t size) {
  rmw_serialized_message_t message = borrowed(bytes, size);
  return error_of(rcl_publish_serialized_message(publisher, &message, NULL));
}

char *btnav_call(const rcl_client_t *client, const void *request, int64_t *call) { return error_of(rcl_send_request(client, request, call)); }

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
