<!--
  Waits for an order, fetches the load from {pickup}, takes it to {dropoff} and goes back to {home}.
  A dispatcher orders by setting both places, and {stage} to "fetch". Those three keys survive a restart.
-->
<root BTCPP_format="4">
  <BehaviorTree ID="Delivery">
    <KeepRunningUntilFailure>
      <Switch3 variable="{stage}" case_1="fetch" case_2="deliver" case_3="return">
        <Sequence name="Fetch" _onSuccess="stage = 'deliver'">
          <SubTree ID="NavigateToPose" goal="{pickup}"/>
          <Sleep name="Load" msec="{handling_msec}"/>
        </Sequence>
        <Sequence name="Deliver" _onSuccess="stage = 'return'">
          <SubTree ID="NavigateToPose" goal="{dropoff}"/>
          <Sleep name="Unload" msec="{handling_msec}"/>
        </Sequence>
        <SubTree ID="NavigateToPose" name="Return" goal="{home}" _onSuccess="stage = 'idle'"/>
        <Sleep name="AwaitOrder" msec="1000"/>
      </Switch3>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
