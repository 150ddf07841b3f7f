package decorator

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	addAs(throttling, "RateController", "Runs its child again once 1/hz has passed since it last succeeded, and is RUNNING in between.",
		func() *rateController { return &rateController{} })
}

type rateController struct {
	Rate bt.In[float64] `port:"hz" default:"10.0" help:"Runs a second"`

	succeededAt time.Duration
}

func (r *rateController) Init(*bt.Node) error {
	if rate := r.Rate.Or(1); !(rate >= 0) {
		return fmt.Errorf("port hz is %v; it cannot be negative", rate)
	}
	return nil
}

func (r *rateController) Tick(n *bt.Node) bt.Status {
	if n.Fresh() {
		r.succeededAt = n.Now()
	}
	status := tickIf(n, n.Now()-r.succeededAt >= kit.Seconds(1/r.Rate.Or(10)))
	if status == bt.Success {
		r.succeededAt = n.Now()
	}
	return status
}
