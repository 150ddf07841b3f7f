package params

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var substitution = regexp.MustCompile(`\$\(\s*(find-pkg-share|env)\s+([\w.-]+)(\s[^()]*)?\)`)

// expand replaces launch's $(find-pkg-share P) and $(env X [default]). What does not resolve
// stays as written, so that an error about it shows the user's own text.
func expand(text string) string {
	if !strings.Contains(text, "$(") {
		return text
	}
	return substitution.ReplaceAllStringFunc(text, func(whole string) string {
		parts := substitution.FindStringSubmatch(whole)
		kind, name, fallback := parts[1], parts[2], strings.TrimSpace(parts[3])
		if kind == "find-pkg-share" {
			if share, err := FindPackage(name); err == nil {
				return share
			}
		} else if value, ok := os.LookupEnv(name); ok {
			return value
		} else if fallback != "" {
			return strings.Trim(fallback, `'"`)
		}
		return whole
	})
}

// FindPackage returns the share folder of an installed ROS package.
func FindPackage(name string) (string, error) {
	prefixes := filepath.SplitList(os.Getenv("AMENT_PREFIX_PATH"))
	if len(prefixes) == 0 {
		return "", fmt.Errorf("cannot find package %q: AMENT_PREFIX_PATH is not set; source the workspace's setup file", name)
	}
	for _, prefix := range prefixes {
		marker, err := os.Stat(filepath.Join(prefix, "share/ament_index/resource_index/packages", name))
		if err == nil && !marker.IsDir() && prefix != "" && name == filepath.Base(name) {
			return filepath.Join(prefix, "share", name), nil
		}
	}
	return "", fmt.Errorf("package %q is not installed in AMENT_PREFIX_PATH", name)
}
