// The calls into rcl that rclgo lacks. Those that return a string return null on success, and
// otherwise an error that the caller frees: rcl keeps its own per thread, where Go cannot rely on it.
#ifndef BTNAV_BRIDGE_H
#define BTNAV_BRIDGE_H

#include <rcl/rcl.h>

#include "../inbox/inbox.h"
#include "convert.h"

const char *btnav_distro(void);
char *btnav_load_type_support(const char *library, const char *symbol, const void **support);

// Each of these has the middleware announce arrivals on the flag, or stop doing so if it is null.
char *btnav_watch_subscription(const rcl_subscription_t *subscription, const inbox_flag *flag);
char *btnav_watch_client(const rcl_client_t *client, const inbox_flag *flag);
char *btnav_watch_service(const rcl_service_t *service, const inbox_flag *flag);

// Requests and replies are tagged with their rmw_request_id_t.
char *btnav_take_messages(const rcl_subscription_t *subscription, inbox_batch *batch);
char *btnav_take_replies(const rcl_client_t *client, const layout *type, inbox_batch *batch);
char *btnav_take_requests(const rcl_service_t *service, const layout *type, inbox_batch *batch);

char *btnav_publish(const rcl_publisher_t *publisher, const uint8_t *bytes, size_t size);
char *btnav_call(const rcl_client_t *client, const void *request, int64_t *call);
// btnav_reply may block for 100 ms, and then reports that the client's reader is still unknown.
char *btnav_reply(const rcl_service_t *service, rmw_request_id_t id, void *reply, bool *timed_out);
bool btnav_server_is_ready(const rcl_node_t *node, const rcl_client_t *client);

#endif
