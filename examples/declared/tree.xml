<!-- Announce, HasCharge and LookAround are declared in nodes.yaml. -->
<root BTCPP_format="4">
  <BehaviorTree ID="GoAndLook">
    <ReactiveSequence>
      <HasCharge minimum="0.3"/>
      <Sequence>
        <Announce text="Setting off"/>
        <ComputePathToPose goal="{goal}" path="{path}" planner_id="{default_planner_id}"/>
        <FollowPath path="{path}" controller_id="{default_controller_id}"/>
        <LookAround angle="1.5"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>
</root>
