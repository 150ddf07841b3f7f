// The calls into rcl that rclgo lacks. Those that return a string return null on success, and
// otherwise an error that the caller frees: rcl keeps its own per thread, where Go cannot rely on it.
#ifndef BTNAV_BRIDGE_H
#define BTNAV_BRIDGE_H

#include <rcl/rcl.h>
#include <rosidl_typesupport_introspection_c/message_introspection.h>

#include "../internal/inbox/inbox.h"

typedef rosidl_typesupport_introspection_c__MessageMembers message_members;

const char *btnav_distro(void);
// btnav_middleware returns null if none can be loaded.
const char *btnav_middleware(void);
char *btnav_load_type_support(const char *library, const char *symbol, const void **support);

// Each of these has the middleware announce arrivals on the flag, or stop doing so if it is null.
char *btnav_watch_subscription(const rcl_subscription_t *subscription, const inbox_flag *flag);
char *btnav_watch_client(const rcl_client_t *client, const inbox_flag *flag);
char *btnav_watch_service(const rcl_service_t *service, const inbox_flag *flag);

// Results come back by value, since a pointer to a Go variable would move it to the heap.
typedef struct {
  int64_t number;
  char *error;
} number_result;

// A taken_struct is a request or a reply. Its message is null if none was waiting.
typedef struct {
  void *message;
  rmw_request_id_t id;
  char *error;
} taken_struct;

char *btnav_take_messages(const rcl_subscription_t *subscription, inbox_batch *batch);
taken_struct btnav_take_reply(const rcl_client_t *client, const message_members *type);
taken_struct btnav_take_request(const rcl_service_t *service, const message_members *type);
// btnav_exchange_taken frees the struct, and adds the bytes to the batch in its place, tagged with its id.
void btnav_exchange_taken(taken_struct taken, const message_members *type, inbox_batch *batch, const uint8_t *bytes, size_t size);

char *btnav_publish(const rcl_publisher_t *publisher, const uint8_t *bytes, size_t size);
// btnav_call sends a struct, and returns the request's number.
number_result btnav_call(const rcl_client_t *client, const uint8_t *request);

// An error counts as no peer.
size_t btnav_subscribers(const rcl_publisher_t *publisher);
bool btnav_has_publisher(const rcl_subscription_t *subscription);
bool btnav_has_server(const rcl_node_t *node, const rcl_client_t *client);

// btnav_graph_changed is false only if the graph is sure to be as it was at the last call.
bool btnav_graph_changed(const rcl_node_t *node, rcl_wait_set_t *set);
char *btnav_new_wait_set(const rcl_node_t *node, rcl_wait_set_t **set);
void btnav_free_wait_set(rcl_wait_set_t *set);

// btnav_reply may block for 100 ms, and then reports that the client's reader is still unknown.
char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out);

#endif
