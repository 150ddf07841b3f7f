<root BTCPP_format="4">
  <BehaviorTree ID="Relocalizing">
    <RecoveryNode>
      <Sequence>
        <ComputePathToPose goal="{goal}" path="{path}"/>
        <FollowPath path="{path}"/>
      </Sequence>
      <Relocalize/>
    </RecoveryNode>
  </BehaviorTree>
</root>
