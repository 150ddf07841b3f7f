// Package inbox is how the network transports get input from a middleware's threads to the
// node's goroutine. Those threads never call Go: they count arrivals in shared memory and, only
// for urgent input and only if the node is asleep, signal one eventfd. The node then fetches
// each endpoint's messages with one cgo call.
package inbox
