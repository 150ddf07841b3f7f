<root BTCPP_format="4">
  <BehaviorTree ID="Wander">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Sequence>
          <Sleep msec="200"/>
          <Inverter><IsLocalized/></Inverter>
          <DriveOnHeading dist_to_travel="3" speed="2" time_allowance="8"/>
        </Sequence>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
