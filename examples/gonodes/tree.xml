<!-- Signals, drives to within 1.5 m of the goal, and inspects it. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Inspection">
    <Sequence>
      <Signal seconds="2" on="{warning}"/>
      <ComputePathToPose goal="{goal}" path="{path}" planner_id="{default_planner_id}"/>
      <ReactiveFallback>
        <IsNear pose="{goal}" radius="1.5"/>
        <FollowPath path="{path}" controller_id="{default_controller_id}"/>
      </ReactiveFallback>
      <Stopwatch seconds="{inspection_time}">
        <Inspect target="{goal}" defects="{defects}"/>
      </Stopwatch>
    </Sequence>
  </BehaviorTree>
</root>
