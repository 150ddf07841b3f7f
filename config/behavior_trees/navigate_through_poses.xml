<!-- Drives through a list of poses, replanning at 10 Hz, and recovers up to 6 times. -->
<root BTCPP_format="4" main_tree_to_execute="NavigateThroughPoses">
  <BehaviorTree ID="NavigateThroughPoses">
    <RestartOnNewGoal>
      <RecoveryNode name="NavigateRecovery" number_of_retries="6">
        <PipelineSequence name="NavigateWithReplanning">
          <ControllerSelector selected_controller="{selected_controller}" default_controller="{default_controller_id}" topic_name="controller_selector"/>
          <PlannerSelector selected_planner="{selected_planner}" default_planner="{default_planner_id}" topic_name="planner_selector"/>
          <SmootherSelector selected_smoother="{selected_smoother}" default_smoother="{default_smoother_id}" topic_name="smoother_selector"/>
          <!-- At every tick, so that a pose is not missed while a slow planner works. -->
          <RemovePassedGoals input_goals="{goals}" output_goals="{goals}" radius="0.7" input_waypoint_statuses="{waypoint_statuses}" output_waypoint_statuses="{waypoint_statuses}"/>
          <RateController hz="10.0">
            <!-- FollowPath is ticked meanwhile, so {path} gets only a plan that passed all three steps. -->
            <Sequence name="Replan">
              <ComputePathThroughPoses goals="{goals}" path="{planned_path}" planner_id="{selected_planner}"/>
              <SmoothPath unsmoothed_path="{planned_path}" smoothed_path="{planned_path}" smoother_id="{selected_smoother}" max_smoothing_duration="1.0" check_for_collisions="false"/>
              <IsPathValid path="{planned_path}"/>
              <SetBlackboard name="AdoptPlan" value="{planned_path}" output_key="path"/>
            </Sequence>
          </RateController>
          <!-- A controller finishes as soon as the robot is at the path's end, where a round trip starts. -->
          <SplitAtLoops input_path="{path}" output_path="{leg}" distance="0.5">
            <FollowPath path="{leg}" controller_id="{selected_controller}" goal_checker_id="{default_goal_checker_id}" progress_checker_id="{default_progress_checker_id}"/>
          </SplitAtLoops>
        </PipelineSequence>
        <Sequence name="ClearAndWait">
          <ClearEntireCostmap name="ClearLocalCostmap" service_name="local_costmap/clear_entirely_local_costmap"/>
          <ClearEntireCostmap name="ClearGlobalCostmap" service_name="global_costmap/clear_entirely_global_costmap"/>
          <Wait wait_duration="0.5"/>
        </Sequence>
      </RecoveryNode>
    </RestartOnNewGoal>
  </BehaviorTree>
</root>
