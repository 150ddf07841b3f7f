<root BTCPP_format="4">
  <BehaviorTree ID="Reporting">
    <ParallelAll>
      <Delay delay_msec="4000">
        <ReportLocalizationLost reason="the fix is poor" seconds="3"/>
      </Delay>
      <SubTree ID="NavigateToPose" goal="{goal}"/>
    </ParallelAll>
  </BehaviorTree>
</root>
