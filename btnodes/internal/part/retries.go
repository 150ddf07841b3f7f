package part

// Retrier is RecoveryNode, as the nodes that work with it see it.
type Retrier interface {
	RetriesUsed() int
	Recovering() bool
	Refill()
	Refills() int
}
