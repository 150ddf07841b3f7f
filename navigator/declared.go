package navigator

import (
	"path/filepath"

	"btnav/btnodes"
	"btnav/btnodes/generic"
)

const nodeFilesParameter = "node_files"

// declareNodes adds the nodes that the parameter's files declare to those of the program.
func (nav *Navigator) declareNodes() error {
	var files []string
	for _, file := range nav.params.nodeFiles.Get() {
		if file != "" { // ROS parameter files cannot hold an empty list, so people write [""]
			files = append(files, nav.besideParameter(nodeFilesParameter, file))
		}
	}
	registry, err := generic.Declare(nav.compiled, nav.node.Distro, files...)
	if err == nil {
		btnodes.SetPoseFrame(registry, nav.params.globalFrame.Get())
		nav.registry = registry
	}
	return err
}

// besideParameter takes a relative path from the folder of the file that set the parameter, if one did.
func (nav *Navigator) besideParameter(parameter, path string) string {
	if value, _ := nav.store.Lookup(parameter); value.Line > 0 && !filepath.IsAbs(path) {
		return filepath.Join(filepath.Dir(value.File), path)
	}
	return path
}
