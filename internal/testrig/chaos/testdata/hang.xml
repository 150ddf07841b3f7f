<!-- Waits on nothing, for ever. The checker must object. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Hang">
    <KeepRunningUntilFailure>
      <AlwaysSuccess/>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
