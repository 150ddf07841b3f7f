<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence name="steps">
      <Script name="count" code="laps := 3; speed := 0.5; label := 'dock'"/>
      <SubTree ID="Try" name="try"/>
      <Sleep name="rest" msec="30000"/>
      <AlwaysSuccess name="never"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Try">
    <Fallback name="either">
      <AlwaysFailure name="no"/>
      <Script name="yes" code="inner := 1"/>
    </Fallback>
  </BehaviorTree>
</root>
