#include "bridge.h"

#include <dlfcn.h>
#include <rcl/error_handling.h>
#include <rcl/graph.h>
#include <rcl/logging.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "package cstruct copies numbers as they are");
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

INBOX_TASK(btnav_take_messages) {
  job *j = argument;
  inbox_batch *batch = j->batch;
  rmw_serialized_message_t message = borrowed(NULL, 0);
  rcl_ret_t code = RCL_RET_OK;
  for (; batch->tried < batch->limit; batch->tried++) {
    code = rcl_take_serialized_message(j->endpoint, &message, NULL, NULL);
    if (code != RCL_RET_OK) break;
    inbox_add(batch, NULL, 0, message.buffer, message.buffer_length);
  }
  free(message.buffer);
  j->error = code == RCL_RET_SUBSCRIPTION_TAKE_FAILED ? NULL : error_of(code);
}

typedef rcl_ret_t take_struct(const void *endpoint, rmw_request_id_t *id, void *message);

static void free_taken(job *j) {
  j->type->fini_function(j->taken);
  free(j->taken);
  j->taken = NULL;
}

static void take_one(take_struct *take, job *j) {
  if (!(j->taken = calloc(1, j->type->size_of_))) return;
  j->type->init_function(j->taken, ROSIDL_RUNTIME_C_MSG_INIT_ALL);
  rcl_ret_t code = take(j->endpoint, &j->id, j->taken);
  if (code == RCL_RET_OK) return;
  if (rcl_error_is_set()) j->error = error_of(code);
  free_taken(j);
}

static rcl_ret_t take_reply(const void *client, rmw_request_id_t *id, void *reply) { return rcl_take_response(client, id, reply); }
static rcl_ret_t take_request(const void *service, rmw_request_id_t *id, void *request) { return rcl_take_request(service, id, request); }

INBOX_TASK(btnav_take_reply) { take_one(take_reply, argument); }

INBOX_TASK(btnav_take_request) { take_one(take_request, argument); }

INBOX_TASK(btnav_exchange_taken) {
  job *j = argument;
  inbox_add(j->batch, &j->id, sizeof j->id, bytes, size);
  free_taken(j);
}

INBOX_TASK(btnav_publish) {
  job *j = argument;
  rmw_serialized_message_t message = borrowed(bytes, size);
  j->error = error_of(rcl_publish_serialized_message(j->endpoint, &message, NULL));
}

INBOX_TASK(btnav_call) {
  job *j = argument;
  j->error = error_of(rcl_send_request(j->endpoint, bytes, &j->number));
}

char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out) {
  rcl_ret_t code = rcl_send_response(service, &id, reply);
  *timed_out = code == RCL_RET_TIMEOUT;
  return error_of(code);
}

INBOX_TASK(btnav_count_subscribers) {
  job *j = argument;
  size_t count = 0;
  j->error = error_of(rcl_publisher_get_subscription_count(j->endpoint, &count));
  j->number = (int64_t)count;
}

INBOX_TASK(btnav_count_publishers) {
  job *j = argument;
  size_t count = 0;
  j->error = error_of(rcl_subscription_get_publisher_count(j->endpoint, &count));
  j->number = (int64_t)count;
}

INBOX_TASK(btnav_count_servers) {
  job *j = argument;
  bool ready = false;
  j->error = error_of(rcl_service_server_is_available(j->node, j->endpoint, &ready));
  j->number = ready;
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

INBOX_TASK(btnav_count_graph_changes) {
  job *j = argument;
  rcl_wait_set_t *set = (rcl_wait_set_t *)j->endpoint;
  rcl_ret_t code = rcl_wait_set_clear(set);
  if (code == RCL_RET_OK) code = rcl_wait_set_add_guard_condition(set, rcl_node_get_graph_guard_condition(j->node), NULL);
  if (code == RCL_RET_OK) code = rcl_wait(set, 0);
  j->number = code != RCL_RET_TIMEOUT;
  j->error = j->number ? error_of(code) : NULL;
}

void btnav_log_in_c(void) { rcutils_logging_set_output_handler(rcl_logging_multiple_output_handler); }
