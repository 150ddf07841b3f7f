<!--
  Visits A, B and C, round and round. Below 20% battery it docks, charges and starts again from A.
  A leg that fails or takes too long ends the mission.
-->
<root BTCPP_format="4" main_tree_to_execute="Patrol">
  <BehaviorTree ID="Patrol">
    <Sequence>
      <!-- An emergency stop halts the nodes below. These keys are how they know where to go on. -->
      <Script code="next := 'A'; needs_charge := false; docked := false"/>
      <KeepRunningUntilFailure>
        <ReactiveSequence>
          <!-- The robot moves only while the topic keeps saying false, so a publisher that is missing or dies stops it too. -->
          <ReactiveFallback>
            <CheckTopic name="NoEmergency" type="std_msgs/msg/Bool" topic="emergency_stop" equals="false" max_age="1"/>
            <KeepRunningUntilFailure name="StandStill">
              <AlwaysSuccess/>
            </KeepRunningUntilFailure>
          </ReactiveFallback>
          <ForceSuccess>
            <CheckTopic name="EnoughCharge" type="sensor_msgs/msg/BatteryState" topic="battery_status" max_age="30"
                        field="percentage" at_least="0.2" _onFailure="needs_charge = true"/>
          </ForceSuccess>
          <WhileDoElse>
            <ScriptCondition code="needs_charge"/>
            <Sequence name="Recharge" _onSuccess="next = 'A'; needs_charge = false; docked = false">
              <Sequence name="Dock" _skipIf="docked" _onSuccess="docked = true">
                <!-- The docking server would ask this navigator to drive there, which is busy with the mission. -->
                <SubTree ID="Leg" name="ToDock" goal="0;map;1.3;2;0;0;0;0;1"/>
                <DockRobot dock_id="home" navigate_to_staging_pose="false"/>
              </Sequence>
              <ReactiveFallback name="Charge">
                <CheckTopic name="Charged" type="sensor_msgs/msg/BatteryState" topic="battery_status" max_age="30"
                            field="percentage" at_least="0.9"/>
                <KeepRunningUntilFailure name="StayDocked">
                  <AlwaysSuccess/>
                </KeepRunningUntilFailure>
              </ReactiveFallback>
              <UndockRobot/>
            </Sequence>
            <Sequence name="Round">
              <SubTree ID="Leg" name="ToA" goal="0;map;6;3;0;0;0;0;1" _skipIf="next != 'A'" _onSuccess="next = 'B'"/>
              <SubTree ID="Leg" name="ToB" goal="0;map;12;3;0;0;0;0;1" _skipIf="next != 'B'" _onSuccess="next = 'C'"/>
              <SubTree ID="Leg" name="ToC" goal="0;map;12.2;7;0;0;0;0;1" _skipIf="next != 'C'" _onSuccess="next = 'A'"/>
            </Sequence>
          </WhileDoElse>
        </ReactiveSequence>
      </KeepRunningUntilFailure>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Leg">
    <Timeout name="LegTimeLimit" msec="120000">
      <!-- The default tree, which is built in: it recovers, and outlives a loss of localization. -->
      <SubTree ID="NavigateToPose" name="Drive" goal="{goal}"/>
    </Timeout>
  </BehaviorTree>
</root>
