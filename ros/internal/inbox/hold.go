package inbox

import (
	"errors"
	"time"
)

// A client's request can arrive before discovery has found the reader for its reply. The reply is
// then held, within these bounds for each service.
const (
	LongestHold = 10 * time.Second
	MostHeld    = 1024
)

// ErrUnreachable is reported for a reply that was held in vain.
var ErrUnreachable = errors.New("a reply was dropped because discovery never found its client")
