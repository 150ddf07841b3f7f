<!--
  The parts that both default trees share. They are built in, so any tree or mission can call them,
  and those two trees as well, by ID. A tree of the same ID in your own file takes the place of one.

  {path} is the path to follow. {path_check} is what is known of it: none, passed, failed, or
  absent if nothing checks paths.
-->
<root BTCPP_format="4">
  <!-- Ends a goal at once and without motion. -->
  <BehaviorTree ID="MayNavigate">
    <Sequence>
      <InitialPoseReceived name="EverLocalized"/>
      <Fallback name="LocalizedOrWindowOpen">
        <IsLocalized/>
        <Inverter>
          <TimeExpired seconds="{local_survival_timeout}" since="first_loss"/>
        </Inverter>
        <Relocalize wait_seconds="3"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="BeginDrive">
    <Sequence>
      <!-- This also waits until the servers can use a localizer that has just come back. -->
      <ConfirmFailure>
        <Script name="ForgetPath" code="path_check := 'none'"/>
      </ConfirmFailure>
      <!-- What was seen from a wrong pose is marked in the wrong place. -->
      <ForceSuccess>
        <Sequence>
          <PoseWasCorrected/>
          <ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap" is_recovery="false"/>
          <ClearEntireCostmap service_name="global_costmap/clear_entirely_global_costmap" is_recovery="false"/>
        </Sequence>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="SelectPlugins">
    <Sequence>
      <ControllerSelector selected_controller="{selected_controller}" default_controller="{default_controller_id}" topic_name="controller_selector"/>
      <PlannerSelector selected_planner="{selected_planner}" default_planner="{default_planner_id}" topic_name="planner_selector"/>
      <SmootherSelector selected_smoother="{selected_smoother}" default_smoother="{default_smoother_id}" topic_name="smoother_selector"/>
    </Sequence>
  </BehaviorTree>

  <!-- From {plan} to {path}. Nav2's trees need neither server, so a robot may lack them. -->
  <BehaviorTree ID="SmoothValidateAndAdopt">
    <Sequence>
      <Fallback>
        <Sequence name="Smoothed">
          <Optional reason="{why_unsmoothed}">
            <SmoothPath unsmoothed_path="{plan}" smoothed_path="{candidate}" smoother_id="{selected_smoother}" max_smoothing_duration="1.0" check_for_collisions="false"/>
          </Optional>
          <Optional if_absent="SUCCESS" verdict="{plan_check}" reason="{why_unsmoothed}">
            <IsPathValid path="{candidate}" max_cost="254"/>
          </Optional>
        </Sequence>
        <ForceSuccess>
          <Sequence name="AsPlanned">
            <Script code="candidate := plan"/>
            <Optional if_absent="SUCCESS" verdict="{plan_check}">
              <IsPathValid path="{plan}" max_cost="254"/>
            </Optional>
            <Warn message="Following a plan unsmoothed" detail="{why_unsmoothed}"/>
          </Sequence>
        </ForceSuccess>
      </Fallback>
      <AdoptPlan plan="{candidate}" plan_check="{plan_check}" planner_id="{selected_planner}" require_valid="{require_valid_path}"
                 path="{path}" path_check="{path_check}"/>
    </Sequence>
  </BehaviorTree>

  <!-- A replan that fails is no reason to stop yet: what is in the way may be gone by then. -->
  <BehaviorTree ID="DriveOnIfClearAhead">
    <Sequence>
      <IsPathCurrent path="{path}" _failureIf="path_check == 'none'"/>
      <TruncatePathLocal input_path="{path}" distance_forward="1.5" distance_backward="0" output_path="{way_ahead}"/>
      <Optional>
        <IsPathValid path="{way_ahead}" max_cost="254"/>
      </Optional>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="KeepCheckingPath">
    <Recheck hz="5.0" verdict="{path_check}">
      <Optional verdict="{path_check}">
        <IsPathValid path="{path}" max_cost="254"/>
      </Optional>
    </Recheck>
  </BehaviorTree>

  <!-- Follows {leg}, once there is one. -->
  <BehaviorTree ID="FollowAdoptedPath">
    <Precondition if="path_check != 'none'" else="RUNNING">
      <RecoveryNode number_of_retries="1">
        <ConfirmFailure>
          <FollowPath path="{leg}" controller_id="{selected_controller}" goal_checker_id="{default_goal_checker_id}" progress_checker_id="{default_progress_checker_id}"/>
        </ConfirmFailure>
        <Sequence>
          <WouldARecoveryHelp/>
          <Throttle seconds="5">
            <ClearEntireCostmap name="ClearLocalCostmap" service_name="local_costmap/clear_entirely_local_costmap"/>
          </Throttle>
        </Sequence>
      </RecoveryNode>
    </Precondition>
  </BehaviorTree>

  <BehaviorTree ID="ClearGlobalCostmapIfThatHelps">
    <Sequence>
      <WouldARecoveryHelp/>
      <Throttle seconds="5">
        <ClearEntireCostmap name="ClearGlobalCostmap" service_name="global_costmap/clear_entirely_global_costmap"/>
      </Throttle>
    </Sequence>
  </BehaviorTree>

  <!-- With 8 retries these waits add up to 126 s. -->
  <BehaviorTree ID="WaitToTryAgain">
    <Sequence>
      <WouldWaitingHelp seconds="2" more_per_retry="3" for_server="60"/>
      <Sleep msec="500"/>
    </Sequence>
  </BehaviorTree>

  <!-- A recovery that is unsafe, blocked or absent gives way to a short wait; it does not end the goal. -->
  <BehaviorTree ID="RecoverByMoving">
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
  </BehaviorTree>

  <!-- Runs while the robot is lost and may still try, and otherwise fails. Put it last in a ReactiveFallback. -->
  <BehaviorTree ID="SurviveLocalizationLoss">
    <!-- The guards stand above the RecoveryNode, which would retry a failed one 200 times. -->
    <ReactiveSequence name="WhileLost">
      <Inverter>
        <TransformAvailable child="{robot_base_frame}" parent="{global_frame}"/>
      </Inverter>
      <!-- Counted from the loss, so neither a new goal nor a flapping localizer starts it again. -->
      <Inverter>
        <TimeExpired name="SurvivalWindow" seconds="{local_survival_timeout}" since="first_loss"/>
      </Inverter>
      <ForceSuccess>
        <Relocalize wait_seconds="0"/>
      </ForceSuccess>
      <!-- Each motion gives the search for the pose more to go on, and is cut to fit the floor that is known to be safe. -->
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
                  <DriveOnHeading dist_to_travel="0.8" speed="{survival_speed}" time_allowance="8"/>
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
  </BehaviorTree>
</root>
