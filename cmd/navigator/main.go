// Command navigator is btnav's program. Built with -tags dds it joins a Cyclone DDS network.
package main

import "btnav/cli"

func main() { cli.New(transport).Main() }
