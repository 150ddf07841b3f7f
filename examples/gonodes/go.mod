module gonodes

go 1.26.0

// Neither module has a public address, and Go reads replace lines only from the module that it
// builds. In a copy, point both at your checkout of btnav. A build by colcon does that itself.
replace (
	btnav => ../..
	btnav/ros/rclgo => ../../ros/rclgo
)

require (
	btnav v0.0.0
	btnav/ros/rclgo v0.0.0
	github.com/stretchr/testify v1.12.1
)
