// The calls into rcl that rclgo lacks. Those that return a string return null on success, and
// otherwise an error that the caller frees: rcl keeps its own per thread, where Go cannot rely on it.
#ifndef BTNAV_BRIDGE_H
#define BTNAV_BRIDGE_H

#include <rcl/rcl.h>
#include <rosidl_typesupport_introspection_c/message_introspection.h>

#include "../internal/inbox/inbox.h"

typedef rosidl_typesupport_introspection_c__MessageMembers message_members;

const char *btnav_distro(void);
char *btnav_load_type_support(const char *library, const char *symbol, const void **support);

// Each of these has the middleware announce arrivals on the flag, or stop doing so if it is null.
char *btnav_watch_subscription(const rcl_subscription_t *subscription, const inbox_flag *flag);
char *btnav_watch_client(const rcl_client_t *client, const inbox_flag *flag);
char *btnav_watch_service(const rcl_service_t *service, const inbox_flag *flag);

// A job is the argument of the tasks below. Each reads what it needs of the first four fields.
typedef struct {
  const void *endpoint;
  const rcl_node_t *node;
  const message_members *type;
  inbox_batch *batch;
  void *taken;
  rmw_request_id_t id;
  int64_t number;
  char *error;
} job;

// btnav_take_messages fills the batch.
INBOX_TASK(btnav_take_messages);
// These set taken to a struct of the type, and id to its own, if one was waiting.
INBOX_TASK(btnav_take_reply);
INBOX_TASK(btnav_take_request);
// btnav_exchange_taken frees taken, and adds the bytes to the batch in its place, tagged with id.
INBOX_TASK(btnav_exchange_taken);
INBOX_TASK(btnav_publish);
// btnav_call sends the struct that the bytes begin with, and sets number to the request's.
INBOX_TASK(btnav_call);
// These set number to a count of peers.
INBOX_TASK(btnav_count_subscribers);
INBOX_TASK(btnav_count_publishers);
INBOX_TASK(btnav_count_servers);

// btnav_count_graph_changes takes a set from btnav_new_wait_set as its endpoint. It sets number to
// whether the graph has changed since the last call.
INBOX_TASK(btnav_count_graph_changes);

char *btnav_new_wait_set(const rcl_node_t *node, rcl_wait_set_t **set);
void btnav_free_wait_set(rcl_wait_set_t *set);

// btnav_reply may block for 100 ms, and then reports that the client's reader is still unknown.
char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out);
// btnav_log_in_c takes the log back from rclgo, whose handler calls into Go as no task may.
void btnav_log_in_c(void);

#endif
