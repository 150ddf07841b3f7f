<root BTCPP_format="4">
  <BehaviorTree ID="PlanAndRetry">
    <RecoveryNode number_of_retries="1">
      <Sequence>
        <ComputePathToPose goal="{goal}" path="{path}"/>
        <FollowPath path="{path}"/>
      </Sequence>
      <Wait wait_duration="2"/>
    </RecoveryNode>
  </BehaviorTree>
</root>
