<!--
  Drives through {goals}, dropping each pose that it has passed.
  It keeps going through a loss of localization, and recovers from other failures a bounded number of times.

  The subtrees that are not defined here are built in: see subtrees/navigation.xml.
  The {keys} that nothing writes are the navigator's parameters.
-->
<root BTCPP_format="4" main_tree_to_execute="NavigateThroughPoses">
  <BehaviorTree ID="NavigateThroughPoses">
    <!-- A replacement goal cuts a recovery short and has all its retries, but stops no drive. -->
    <RestartOnNewGoal keep_driving="true">
      <Sequence name="Navigate">
        <SubTree ID="MayNavigate" _autoremap="true"/>
        <RefillRetries distance="2.0">
          <RecoveryNode name="SafeNavigate" number_of_retries="{navigation_retries}">
            <ReactiveFallback name="AdaptiveNavigation">
              <GoalReached goals="{goals}" as_goal_checker="true"/>
              <!-- Reactive, so that a loss is noticed in mid-drive. A wrong pose fails the transform too. -->
              <ReactiveSequence name="GlobalMode">
                <InitialPoseReceived/>
                <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
                <!-- Most troubles pass by themselves, so waiting comes first and costs no retry. -->
                <RecoveryNode name="KeepTrying" number_of_retries="10000">
                  <SubTree ID="DriveThroughPoses" _autoremap="true"/>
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
                      <ComputePathThroughPoses goals="{next_goal}" planner_id="{selected_planner}"/>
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

  <BehaviorTree ID="DriveThroughPoses">
    <Sequence>
      <SubTree ID="BeginDrive" _autoremap="true"/>
      <PipelineSequence name="GlobalNavigatePipeline">
        <SubTree ID="SelectPlugins" _autoremap="true"/>
        <!-- At every tick, so that a pose is not missed while a slow planner works. -->
        <RemovePassedGoals input_goals="{goals}" output_goals="{goals}" radius="0.7" at_nearest="true"
                           input_waypoint_statuses="{waypoint_statuses}" output_waypoint_statuses="{waypoint_statuses}"/>
        <GetNextFewGoals input_goals="{goals}" num_goals="1" output_goals="{next_goal}"/>
        <!-- Costly plans slow it to Nav2's rate; a new goal or a blocked path is planned for at once. -->
        <RateController hz="{replan_rate_through_poses}" max_load="{replan_load}" min_hz="0.333" on_new_goal="true" on_change="{path_check}">
          <RecoveryNode number_of_retries="1">
            <Fallback>
              <Sequence name="Replan">
                <!-- A server notices a loss first. That must lead to survival mode, not cost a retry. -->
                <ConfirmFailure>
                  <Fallback>
                    <ComputePathThroughPoses goals="{goals}" path="{plan}" planner_id="{selected_planner}"/>
                    <!-- A pose further on may be free by the time that the robot gets there. -->
                    <Sequence>
                      <WouldARecoveryHelp/>
                      <ComputePathThroughPoses goals="{next_goal}" path="{plan}" planner_id="{selected_planner}"/>
                    </Sequence>
                  </Fallback>
                </ConfirmFailure>
                <SubTree ID="SmoothValidateAndAdopt" _autoremap="true"/>
              </Sequence>
              <SubTree ID="DriveOnIfClearAhead" _autoremap="true"/>
            </Fallback>
            <SubTree ID="ClearGlobalCostmapIfThatHelps" _autoremap="true"/>
          </RecoveryNode>
        </RateController>
        <SubTree ID="KeepCheckingPath" _autoremap="true"/>
        <!-- A controller finishes as soon as the robot is at the path's end, where a round trip starts. -->
        <SplitAtLoops input_path="{path}" output_path="{leg}" distance="0.5">
          <SubTree ID="FollowAdoptedPath" _autoremap="true"/>
        </SplitAtLoops>
        <GoalReached name="FinishedAtGoal" goals="{goals}" as_goal_checker="true" expected="true" path="{path}" planner_id="{selected_planner}"/>
      </PipelineSequence>
    </Sequence>
  </BehaviorTree>
</root>
