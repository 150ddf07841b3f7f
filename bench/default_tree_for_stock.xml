<!--
  The default tree's design in the terms of Humble's bt_navigator, for the benchmark only.
  That navigator lacks several of the shipped tree's nodes, ports and keys, and its
  InitialPoseReceived is never true. This tree drives, but does not survive a loss.
-->
<root main_tree_to_execute="MainTree">
  <BehaviorTree ID="MainTree">
    <RecoveryNode name="SafeNavigate" number_of_retries="8">
      <ReactiveFallback name="AdaptiveNavigation">
        <GoalReached goal="{goal}"/>
        <Sequence name="GlobalMode">
          <TransformAvailable child="base_link" parent="map"/>
          <PipelineSequence name="GlobalNavigatePipeline">
            <ControllerSelector selected_controller="{selected_controller}" default_controller="FollowPath" topic_name="controller_selector"/>
            <PlannerSelector selected_planner="{selected_planner}" default_planner="GridBased" topic_name="planner_selector"/>
            <RateController hz="5.0">
              <ComputePathToPose goal="{goal}" path="{path}" planner_id="{selected_planner}"/>
            </RateController>
            <SmoothPath unsmoothed_path="{path}" smoothed_path="{path}" smoother_id="simple_smoother" max_smoothing_duration="1.0" check_for_collisions="false"/>
            <IsPathValid path="{path}"/>
            <FollowPath path="{path}" controller_id="{selected_controller}"/>
          </PipelineSequence>
        </Sequence>
        <RecoveryNode name="LocalSurvivalMode" number_of_retries="200">
          <Sequence name="LocalMotionAndRelocalize">
            <Inverter>
              <TimeExpired seconds="120"/>
            </Inverter>
            <Inverter>
              <TransformAvailable child="base_link" parent="map"/>
            </Inverter>
            <RoundRobin>
              <ForceFailure>
                <DriveOnHeading dist_to_travel="0.8" speed="0.12" time_allowance="8"/>
              </ForceFailure>
              <ForceFailure>
                <Spin spin_dist="0.8" time_allowance="6"/>
              </ForceFailure>
              <ForceFailure>
                <BackUp backup_dist="0.20" backup_speed="0.08" time_allowance="6"/>
              </ForceFailure>
            </RoundRobin>
          </Sequence>
          <Sequence name="RelocalizationRecovery">
            <ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap"/>
            <Wait wait_duration="0.2"/>
          </Sequence>
        </RecoveryNode>
      </ReactiveFallback>
      <Sequence name="NavigationRecovery">
        <ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap"/>
        <ClearEntireCostmap service_name="global_costmap/clear_entirely_global_costmap"/>
        <BackUp backup_dist="0.25" backup_speed="0.08" time_allowance="8"/>
        <Spin spin_dist="1.57" time_allowance="8" is_recovery="true"/>
      </Sequence>
    </RecoveryNode>
  </BehaviorTree>
</root>
