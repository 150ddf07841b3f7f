<root BTCPP_format="4">
  <BehaviorTree ID="DriveStraight">
    <DriveOnHeading dist_to_travel="5" speed="0.3" time_allowance="60"/>
  </BehaviorTree>
</root>
