#include "bridge.h"

#include <dlfcn.h>
#include <rcl/error_handling.h>
#include <rcl/graph.h>
#include <rmw/rmw.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "package cstruct copies numbers as they are");
_Static_assert(sizeof(rmw_request_id_t) <= INBOX_TAG_SIZE, "a request id must fit in a tag");

// Without the flags from cgo-flags.sh, rclgo finds only the standard Humble install.
#ifndef BTNAV_ROS_DISTRO
#define BTNAV_ROS_DISTRO humble
#endif
#define QUOTE(word) #word
#define QUOTE_VALUE(macro) QUOTE(macro)

const char *btnav_distro(void) { return QUOTE_VALUE(BTNAV_ROS_DISTRO); }

const char *btnav_middleware(void) {
  const char *name = rmw_get_implementation_identifier();
  rcl_reset_error();
  return name;
}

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

static void *new_struct(const message_members *type) {
  void *message = calloc(1, type->size_of_);
  if (message) type->init_function(message, ROSIDL_RUNTIME_C_MSG_INIT_ALL);
  return message;
}

static void free_struct(const message_members *type, void *message) {
  type->fini_function(message);
  free(message);
}

// A take that finds nothing fails too, but sets no error.
static void drop_if_failed(rcl_ret_t code, const message_members *type, taken_struct *taken) {
  if (code == RCL_RET_OK) return;
  if (rcl_error_is_set()) taken->error = error_of(code);
  free_struct(type, taken->message);
  taken->message = NULL;
}

taken_struct btnav_take_reply(const rcl_client_t *client, const message_members *type) {
  taken_struct taken = {.message = new_struct(type)};
  if (taken.message) drop_if_failed(rcl_take_response(client, &taken.id, taken.message), type, &taken);
  return taken;
}

taken_struct btnav_take_request(const rcl_service_t *service, const message_members *type) {
  taken_struct taken = {.message = new_struct(type)};
  if (taken.message) drop_if_failed(rcl_take_request(service, &taken.id, taken.message), type, &taken);
  return taken;
}

void btnav_exchange_taken(taken_struct taken, const message_members *type, inbox_batch *batch, const uint8_t *bytes, size_t size) {
  inbox_add(batch, &taken.id, sizeof taken.id, bytes, size);
  free_struct(type, taken.message);
}

char *btnav_publish(const rcl_publisher_t *publisher, const uint8_t *bytes, size_t size) {
  rmw_serialized_message_t message = borrowed(bytes, size);
  return error_of(rcl_publish_serialized_message(publisher, &message, NULL));
}

number_result btnav_call(const rcl_client_t *client, const uint8_t *request) {
  number_result result = {0};
  result.error = error_of(rcl_send_request(client, request, &result.number));
  return result;
}

char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out) {
  rcl_ret_t code = rcl_send_response(service, &id, reply);
  *timed_out = code == RCL_RET_TIMEOUT;
  return error_of(code);
}

static bool succeeded(rcl_ret_t code) {
  if (code != RCL_RET_OK) rcl_reset_error();
  return code == RCL_RET_OK;
}

size_t btnav_subscribers(const rcl_publisher_t *publisher) {
  size_t count;
  return succeeded(rcl_publisher_get_subscription_count(publisher, &count)) ? count : 0;
}

bool btnav_has_publisher(const rcl_subscription_t *subscription) {
  size_t count;
  return succeeded(rcl_subscription_get_publisher_count(subscription, &count)) && count > 0;
}

bool btnav_has_server(const rcl_node_t *node, const rcl_client_t *client) {
  bool ready;
  return succeeded(rcl_service_server_is_available(node, client, &ready)) && ready;
}

char *btnav_new_wait_set(const rcl_node_t *node, rcl_wait_set_t **set) {
  if (!(*set = malloc(sizeof **set))) return strdup("out of memory");
  **set = rcl_get_zero_initialized_wait_set();
  return error_of(rcl_wait_set_init(*set, 0, 1, 0, 0, 0, 0, node->context, rcl_get_default_allocator()));
}

void btnav_free_wait_set(rcl_wait_set_t *set) {
  if (set) free(error_of(rcl_wait_set_fini(set)));
  free(set);
}

bool btnav_graph_changed(const rcl_node_t *node, rcl_wait_set_t *set) {
  rcl_ret_t code = rcl_wait_set_clear(set);
  if (code == RCL_RET_OK) code = rcl_wait_set_add_guard_condition(set, rcl_node_get_graph_guard_condition(node), NULL);
  if (code == RCL_RET_OK) code = rcl_wait(set, 0);
  return succeeded(code) || code != RCL_RET_TIMEOUT;
}
