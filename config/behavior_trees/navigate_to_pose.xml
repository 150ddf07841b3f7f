<!--
  Plans, smooths, validates and follows; keeps going through a loss of localization; and
  recovers from other failures a bounded number of times.

  The {keys} that nothing here writes are the navigator's parameters. Numbers to tune:
    RateController hz                10 among moving things, 2 in a static place
    SafeNavigate number_of_retries   4 to 12
    DriveOnHeading speed             the pace while lost
-->
<root BTCPP_format="4" main_tree_to_execute="NavigateToPose">
  <BehaviorTree ID="NavigateToPose">
    <!-- A replacement goal is planned at once, cuts a recovery short and has all its retries. -->
    <RestartOnNewGoal>
      <Sequence name="Navigate">
        <!-- Checked once, above the retries: these two end a goal at once and without motion. -->
        <InitialPoseReceived name="EverLocalized"/>
        <Fallback name="LocalizedOrWindowOpen">
          <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
          <Inverter>
            <TimeExpired seconds="{local_survival_timeout}" since="first_loss"/>
          </Inverter>
        </Fallback>

        <RecoveryNode name="SafeNavigate" number_of_retries="8">
          <ReactiveFallback name="AdaptiveNavigation">
            <GoalReached goal="{goal}" goal_reached_tol="{goal_reached_tol}" goal_reached_yaw_tol="{goal_reached_yaw_tol}" transform_tolerance="0.1"/>

            <!-- Reactive, so that a loss is noticed in mid-drive. -->
            <ReactiveSequence name="GlobalMode">
              <InitialPoseReceived/>
              <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
              <!-- The controller notices a loss first. That must lead to survival mode, not cost a retry. -->
              <ConfirmFailure>
                <PipelineSequence name="GlobalNavigatePipeline">
                  <ControllerSelector selected_controller="{selected_controller}" default_controller="{default_controller_id}" topic_name="controller_selector"/>
                  <PlannerSelector selected_planner="{selected_planner}" default_planner="{default_planner_id}" topic_name="planner_selector"/>
                  <SmootherSelector selected_smoother="{selected_smoother}" default_smoother="{default_smoother_id}" topic_name="smoother_selector"/>
                  <RateController hz="5.0">
                    <!-- FollowPath is ticked meanwhile, so {path} gets only a plan that passed all three steps. -->
                    <Sequence name="Replan">
                      <ComputePathToPose goal="{goal}" path="{planned_path}" planner_id="{selected_planner}"/>
                      <SmoothPath unsmoothed_path="{planned_path}" smoothed_path="{planned_path}" smoother_id="{selected_smoother}" max_smoothing_duration="1.0" check_for_collisions="false"/>
                      <IsPathValid path="{planned_path}"/>
                      <!-- A plan that ends a cell beside the goal would let the controller finish outside our tolerance. -->
                      <ExtendPathToGoal name="AdoptPlan" input_path="{planned_path}" goal="{goal}" max_gap="0.1" output_path="{path}"/>
                    </Sequence>
                  </RateController>
                  <FollowPath path="{path}" controller_id="{selected_controller}" goal_checker_id="{default_goal_checker_id}" progress_checker_id="{default_progress_checker_id}"/>
                  <!-- A controller that finishes somewhere else has not reached the goal. Its tolerance is usually
                       ours, and its pose a little different, so a near miss first gets a few more plans. -->
                  <Delay name="NearMiss" delay_msec="1500">
                    <GoalReached name="FinishedAtGoal" goal="{goal}" goal_reached_tol="{goal_reached_tol}" goal_reached_yaw_tol="{goal_reached_yaw_tol}" expected="true"/>
                  </Delay>
                </PipelineSequence>
              </ConfirmFailure>
            </ReactiveSequence>

            <!-- The guards stand above the RecoveryNode, which would retry a failed one 200 times. -->
            <ReactiveSequence name="WhileLost">
              <Inverter>
                <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
              </Inverter>
              <!-- The window belongs to the loss, so neither a new goal nor flapping reopens it. -->
              <Inverter>
                <TimeExpired name="SurvivalWindow" seconds="{local_survival_timeout}" since="first_loss"/>
              </Inverter>
              <ReactiveFallback name="MoveOrStandStill">
                <ReactiveSequence name="MayMove">
                  <SafeToMove while_lost="{survival_motion}" sensor_topic="{survival_sensor_topic}"/>
                  <!-- A healthy SLAM can stall for seconds. -->
                  <TimeExpired name="SurvivalDelay" seconds="{local_survival_delay}" since="latest_loss"/>
                  <RecoveryNode name="LocalSurvivalMode" number_of_retries="200">
                    <!-- A round lasts at least a second, so motions that fail at once do not use up the 200. -->
                    <ParallelAll name="LocalMotionAndRelocalize">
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
                      <Sleep name="ShortestRound" msec="1000"/>
                    </ParallelAll>
                    <Sequence name="RelocalizationRecovery">
                      <ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap"/>
                      <Wait wait_duration="0.2"/>
                    </Sequence>
                  </RecoveryNode>
                </ReactiveSequence>
                <KeepRunningUntilFailure name="StandStill">
                  <AlwaysSuccess/>
                </KeepRunningUntilFailure>
              </ReactiveFallback>
            </ReactiveSequence>
          </ReactiveFallback>

          <!-- A recovery that is unsafe or blocked gives way to a short wait; it does not end the goal. -->
          <Fallback name="RecoverOrWait">
            <ReactiveSequence name="WhileSafe">
              <SafeToMove while_lost="{survival_motion}" sensor_topic="{survival_sensor_topic}"/>
              <Sequence name="NavigationRecovery">
                <ClearEntireCostmap name="ClearLocalCostmap" service_name="local_costmap/clear_entirely_local_costmap"/>
                <ClearEntireCostmap name="ClearGlobalCostmap" service_name="global_costmap/clear_entirely_global_costmap"/>
                <Fallback>
                  <BackUp backup_dist="0.25" backup_speed="0.08" time_allowance="8"/>
                  <Sleep name="BackUpBlocked" msec="1000"/>
                </Fallback>
                <Spin spin_dist="1.57" time_allowance="8" is_recovery="true"/>
              </Sequence>
            </ReactiveSequence>
            <Sleep name="ShortWait" msec="1000"/>
          </Fallback>
        </RecoveryNode>
      </Sequence>
    </RestartOnNewGoal>
  </BehaviorTree>
</root>
