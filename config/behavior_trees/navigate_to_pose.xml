<!--
  Drives to {goal}: plans, smooths, validates and follows.
  It keeps going through a loss of localization, and recovers from other failures a bounded number of times.

  The subtrees that are not defined here are built in: see subtrees/navigation.xml.
  The {keys} that nothing writes are the navigator's parameters.
-->
<root BTCPP_format="4" main_tree_to_execute="NavigateToPose">
  <BehaviorTree ID="NavigateToPose">
    <!-- A replacement goal cuts a recovery short and has all its retries, but stops no drive. -->
    <RestartOnNewGoal keep_driving="true">
      <Sequence name="Navigate">
        <SubTree ID="MayNavigate" _autoremap="true"/>
        <RefillRetries distance="2.0">
          <RecoveryNode name="SafeNavigate" number_of_retries="{navigation_retries}">
            <ReactiveFallback name="AdaptiveNavigation">
              <GoalReached goal="{goal}" as_goal_checker="true"/>
              <!-- Reactive, so that a loss is noticed in mid-drive. A wrong pose fails the transform too. -->
              <ReactiveSequence name="GlobalMode">
                <InitialPoseReceived/>
                <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
                <!-- Most troubles pass by themselves, so waiting comes first and costs no retry. -->
                <RecoveryNode name="KeepTrying" number_of_retries="10000">
                  <SubTree ID="DriveToPose" _autoremap="true"/>
                  <SubTree ID="WaitToTryAgain" _autoremap="true"/>
                </RecoveryNode>
              </ReactiveSequence>
              <SubTree ID="SurviveLocalizationLoss" _autoremap="true"/>
            </ReactiveFallback>
            <Sequence>
              <WouldARecoveryHelp/>
              <!-- If there was no plan, the recovery ends as soon as there is one. -->
              <Parallel name="UntilTheWayClears" success_count="1" failure_count="2">
                <SubTree ID="RecoverByMoving" _autoremap="true"/>
                <Sequence>
                  <DidPlanningFail/>
                  <RetryUntilSuccessful num_attempts="-1">
                    <Delay delay_msec="1000">
                      <ComputePathToPose goal="{goal}" planner_id="{selected_planner}"/>
                    </Delay>
                  </RetryUntilSuccessful>
                </Sequence>
              </Parallel>
            </Sequence>
          </RecoveryNode>
        </RefillRetries>
      </Sequence>
    </RestartOnNewGoal>
  </BehaviorTree>

  <BehaviorTree ID="DriveToPose">
    <Sequence>
      <SubTree ID="BeginDrive" _autoremap="true"/>
      <PipelineSequence name="GlobalNavigatePipeline">
        <SubTree ID="SelectPlugins" _autoremap="true"/>
        <!-- Costly plans slow it to Nav2's rate; a new goal or a blocked path is planned for at once. -->
        <RateController hz="{replan_rate}" max_load="{replan_load}" min_hz="1.0" on_new_goal="true" on_change="{path_check}">
          <RecoveryNode number_of_retries="1">
            <Fallback>
              <Sequence name="Replan">
                <!-- A server notices a loss first. That must lead to survival mode, not cost a retry. -->
                <ConfirmFailure>
                  <ComputePathToPose goal="{goal}" path="{plan}" planner_id="{selected_planner}"/>
                </ConfirmFailure>
                <!-- A plan that ends a cell beside the goal would let the controller finish outside the user's tolerance. -->
                <ExtendPathToGoal input_path="{plan}" goal="{goal}" max_gap="0.1" output_path="{plan}" _skipIf="!goal_reached_tol_is_set"/>
                <SubTree ID="SmoothValidateAndAdopt" _autoremap="true"/>
              </Sequence>
              <SubTree ID="DriveOnIfClearAhead" _autoremap="true"/>
            </Fallback>
            <SubTree ID="ClearGlobalCostmapIfThatHelps" _autoremap="true"/>
          </RecoveryNode>
        </RateController>
        <SubTree ID="KeepCheckingPath" _autoremap="true"/>
        <SubTree ID="FollowAdoptedPath" leg="{path}" _autoremap="true"/>
        <GoalReached name="FinishedAtGoal" goal="{goal}" as_goal_checker="true" expected="true" path="{path}" planner_id="{selected_planner}"/>
      </PipelineSequence>
    </Sequence>
  </BehaviorTree>
</root>
