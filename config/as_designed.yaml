# The default trees' design to the letter: arrival by X and Y alone, a fixed replanning rate, and a
# plan that fails its check as a failure. Give it after the robot's own parameter file.
bt_navigator:
  ros__parameters:
    goal_reached_tol: 0.25
    goal_reached_yaw_tol: 0.0
    replan_load: 1.0
    require_valid_path: true
