<!-- What a careless author might write: motions side by side, cut short, cancelled and restarted. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Tangle">
    <KeepRunningUntilFailure>
      <Sequence>
        <ForceSuccess>
          <Parallel success_count="1" failure_count="3">
            <Spin spin_dist="0.2"/>
            <BackUp backup_dist="0.05" backup_speed="0.2"/>
            <Wait wait_duration="0.4"/>
          </Parallel>
        </ForceSuccess>
        <ForceSuccess>
          <Timeout msec="600">
            <PipelineSequence>
              <RateController hz="50">
                <ComputePathToPose goal="{goal}" path="{path}"/>
              </RateController>
              <FollowPath path="{path}"/>
            </PipelineSequence>
          </Timeout>
        </ForceSuccess>
        <ForceSuccess>
          <ParallelAll max_failures="2">
            <Spin spin_dist="-1"/>
            <Delay delay_msec="100">
              <CancelSpin/>
            </Delay>
          </ParallelAll>
        </ForceSuccess>
        <ForceSuccess>
          <Timeout msec="1">
            <DriveOnHeading dist_to_travel="0.1" speed="0.2"/>
          </Timeout>
        </ForceSuccess>
      </Sequence>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
