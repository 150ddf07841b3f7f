package part

// What is known of a path, as Optional, Recheck and AdoptPlan tell each other.
const (
	NoPath = "none"
	Passed = "passed"
	Failed = "failed"
	Absent = "absent"
)
