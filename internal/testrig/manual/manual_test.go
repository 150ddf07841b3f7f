package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
)

const root = "../../.."

// TestMain doubles as the program that the pages call.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "navigator" {
		cli.New(nil).Main()
		return
	}
	os.Exit(m.Run())
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	// A command that a page marks so must answer no, which is status 1.
	failing = regexp.MustCompile(`(?m)^(navigator .*?)\s+# fails.*$`)
)

func TestTaskPagesWorkAsWritten(t *testing.T) {
	program, err := os.Executable()
	require.NoError(t, err)
	for _, page := range []string{"tuning", "first-tree", "add-a-node", "debugging"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			bin, script := t.TempDir(), ""
			require.NoError(t, os.Symlink(program, filepath.Join(bin, "navigator")))
			for _, block := range shellBlock.FindAllStringSubmatch(read(t, filepath.Join(root, "docs", page+".md")), -1) {
				script += failing.ReplaceAllString(block[1], `if $1; then exit 9; else test $$? = 1; fi`)
			}
			require.Contains(t, script, "navigator test")
			shell := exec.Command("sh", "-exc", script)
			shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "TMPDIR="+t.TempDir())
			output, err := shell.CombinedOutput()
			assert.NoError(t, err, string(output))
		})
	}
}

var (
	link      = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

func anchors(text string) (slugs []string) {
	for _, title := range heading.FindAllStringSubmatch(text, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return slugs
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	readme := read(t, root+"/README.md")
	for _, page := range pages {
		assert.Contains(t, readme, "(docs/"+filepath.Base(page), "the README lists every page")
	}
	for _, page := range append(pages, root+"/README.md", root+"/CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && match[2] != "" {
				assert.Contains(t, anchors(read(t, target)), match[2], "%s links to %s", page, target)
			}
		}
	}
}

var pageName = regexp.MustCompile(`docs/[a-z0-9-]+\.md`)

func TestPagesThatTheSourceNamesExist(t *testing.T) {
	require.NoError(t, filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !slices.Contains([]string{".go", ".yaml", ".yml"}, filepath.Ext(path)) {
			return err
		}
		for _, page := range pageName.FindAllString(read(t, path), -1) {
			assert.FileExists(t, filepath.Join(root, page), path)
		}
		return nil
	}))
}
