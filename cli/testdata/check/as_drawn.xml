<!-- The default tree's first design. Its window never closes, and a planner failure loops for ever. -->
<root BTCPP_format="4" main_tree_to_execute="NavigateToPose">
  <BehaviorTree ID="NavigateToPose">
    <RecoveryNode name="SafeNavigate" number_of_retries="8">
      <ReactiveFallback name="AdaptiveNavigation">
        <GoalReached goal="{goal}" goal_reached_tol="{goal_reached_tol}" transform_tolerance="0.1"/>
        <Sequence name="GlobalMode">
          <InitialPoseReceived/>
          <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
          <PipelineSequence name="GlobalNavigatePipeline">
            <ControllerSelector selected_controller="{selected_controller}" default_controller="{default_controller_id}" topic_name="controller_selector"/>
            <PlannerSelector selected_planner="{selected_planner}" default_planner="{default_planner_id}" topic_name="planner_selector"/>
            <SmootherSelector selected_smoother="{selected_smoother}" default_smoother="simple_smoother" topic_name="smoother_selector"/>
            <RateController hz="5.0">
              <ComputePathToPose goal="{goal}" path="{path}" planner_id="{selected_planner}"/>
            </RateController>
            <SmoothPath unsmoothed_path="{path}" smoothed_path="{path}" smoother_id="{selected_smoother}" max_smoothing_duration="1.0" check_for_collisions="false"/>
            <IsPathValid path="{path}"/>
            <FollowPath path="{path}" controller_id="{selected_controller}"/>
          </PipelineSequence>
        </Sequence>
        <RecoveryNode name="LocalSurvivalMode" number_of_retries="200">
          <Sequence name="LocalMotionAndRelocalize">
            <Inverter>
              <TimeExpired seconds="{local_survival_timeout}"/>
            </Inverter>
            <Inverter>
              <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
            </Inverter>
            <RoundRobin>
              <ForceFailure><DriveOnHeading dist_to_travel="0.8" speed="0.12" time_allowance="8"/></ForceFailure>
              <ForceFailure><Spin spin_dist="0.8" time_allowance="6"/></ForceFailure>
              <ForceFailure><BackUp backup_dist="0.20" backup_speed="0.08" time_allowance="6"/></ForceFailure>
            </RoundRobin>
          </Sequence>
          <Sequence name="RelocalizationRecovery">
            <ClearEntireCostmap service_name="local_costmap/clear_costmap"/>
            <Wait wait_duration="0.2"/>
          </Sequence>
        </RecoveryNode>
      </ReactiveFallback>
      <Sequence name="NavigationRecovery">
        <ClearEntireCostmap service_name="local_costmap/clear_costmap"/>
        <ClearEntireCostmap service_name="global_costmap/clear_costmap"/>
        <BackUp backup_dist="0.25" backup_speed="0.08" time_allowance="8"/>
        <Spin spin_dist="1.57" time_allowance="8" is_recovery="true"/>
      </Sequence>
    </RecoveryNode>
  </BehaviorTree>
</root>
