version: "2"
run:
  allow-parallel-runners: true
  build-tags: [dds]
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, unconvert, unparam, copyloopvar, testifylint, revive]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
    testifylint:
      disable: [float-compare, require-error]
    revive:
      rules:
        - name: use-any
        - name: var-naming
        - name: indent-error-flow
        - name: superfluous-else
        - name: error-return
        - name: context-as-argument
        - name: package-comments
    # A folder imports only from lower layers (docs/architecture.md). Tests may reach upward.
    depguard:
      rules:
        engine:
          files: ["${base-path}/bt/**", "!$test"]
          deny:
            - {pkg: btnav/msgs, desc: the engine knows nothing of ROS}
        below-ros:
          files: ["${base-path}/bt/**", "${base-path}/msgs/**", "${base-path}/config/**", "${base-path}/internal/grid/**", "${base-path}/internal/scanmatch/**", "!$test"]
          deny:
            - {pkg: btnav/ros, desc: layer 0 imports no ROS node}
        knows-no-trees:
          files: ["${base-path}/msgs/**", "${base-path}/ros/**", "${base-path}/sim/**", "${base-path}/internal/grid/**", "${base-path}/internal/scanmatch/**", "${base-path}/internal/lifecycle/**", "${base-path}/internal/rosargs/**", "${base-path}/internal/roslog/**", "${base-path}/internal/supervisor/**", "${base-path}/internal/robot/**", "!${base-path}/ros/rclgo/cmd/**", "!$test"]
          deny:
            - {pkg: btnav/bt, desc: this folder knows nothing of trees}
        below-navigator:
          files: ["${base-path}/bt/**", "${base-path}/msgs/**", "${base-path}/config/**", "${base-path}/ros/**", "${base-path}/btnodes/**", "${base-path}/sim/**", "${base-path}/internal/**", "!${base-path}/internal/monitor/**", "!${base-path}/internal/testrig/**", "!$test"]
          deny:
            - {pkg: btnav/navigator, desc: the navigator sits above this folder}
        below-monitor:
          files: ["$all", "!${base-path}/internal/monitor/**", "!${base-path}/internal/testrig/**", "!${base-path}/scenario/**", "!${base-path}/cli/**", "!${base-path}/bench/**", "!$test"]
          deny:
            - {pkg: btnav/internal/monitor, desc: observers attach from outside}
        below-sim:
          files: ["${base-path}/bt/**", "${base-path}/msgs/**", "${base-path}/config/**", "${base-path}/ros/**", "${base-path}/btnodes/**", "${base-path}/navigator/**", "${base-path}/internal/**", "!${base-path}/internal/testrig/**", "!$test"]
          deny:
            - {pkg: btnav/sim, desc: only scenarios and commands use the simulator}
        below-scenario:
          files: ["$all", "!**/cmd/**", "!${base-path}/scenario/**", "!${base-path}/cli/**", "!${base-path}/examples/**", "!${base-path}/bench/**", "!${base-path}/internal/testrig/**", "!$test"]
          deny:
            - {pkg: btnav/scenario, desc: scenarios sit above this folder}
            - {pkg: btnav/cli, desc: commands sit above this folder}
        network-transports:
          files: ["$all", "!**/cmd/**", "!${base-path}/examples/**", "!${base-path}/bench/**", "!${base-path}/ros/dds/**", "!${base-path}/ros/rclgo/**", "!$test"]
          deny:
            - {pkg: btnav/ros/dds, desc: only a main imports a network transport}
            - {pkg: btnav/ros/rclgo, desc: only a main imports a network transport}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
