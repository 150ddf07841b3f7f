<!-- Plans once and works in place, so nothing but the navigator notices a replacement goal. -->
<root BTCPP_format="4">
  <BehaviorTree ID="PlanOnce">
    <RetryUntilSuccessful num_attempts="2">
      <Sequence>
        <ComputePathToPose goal="{goal}" path="{path}"/>
        <SmoothPath unsmoothed_path="{path}" smoothed_path="{path}"/>
        <ReactiveSequence>
          <IsPathValid path="{path}"/>
          <FollowPath path="{path}"/>
        </ReactiveSequence>
      </Sequence>
    </RetryUntilSuccessful>
  </BehaviorTree>
</root>
