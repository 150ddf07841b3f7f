package rerun

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beevik/etree"

	"btnav/internal/monitor/record"
)

// addTrees writes the last goal's tree as tree.xml, and any others as tree2.xml and so on.
func (s *setting) addTrees(r *run) error {
	names := map[uint32]string{}
	for _, g := range slices.Backward(r.goals) {
		if g.tree == nil || s.trees[g.tree] != "" {
			continue
		}
		fingerprint := g.tree.Fingerprint()
		if names[fingerprint] == "" {
			stem := "tree"
			if len(names) > 0 {
				stem += fmt.Sprint(len(names) + 1)
			}
			names[fingerprint] = stem + ".xml"
			if err := s.addTree(stem, g.tree, r.sources[fingerprint]); err != nil {
				return fmt.Errorf("the tree %s: %w", record.Printable(g.tree.Title), err)
			}
		}
		s.trees[g.tree] = names[fingerprint]
	}
	return nil
}

func (s *setting) addTree(stem string, tree *record.Tree, source *record.Source) (err error) {
	switch {
	case source == nil && len(tree.XML) > 0:
		s.files[stem+".xml"], err = fromBTLog(tree.XML)
		return err
	case source == nil || len(source.Files) == 0:
		return errors.New("the recording is cut before its source")
	}
	// The first file includes all the others, wherever they were.
	var others []string
	for i := range source.Files[1:] {
		others = append(others, fmt.Sprintf("%s_part%d.xml", stem, i+2))
	}
	for i, name := range others {
		if s.files[name], err = relink(source.Files[i+1].Text, "", nil); err != nil {
			return err
		}
	}
	s.files[stem+".xml"], err = relink(source.Files[0].Text, source.Main, others)
	return err
}

func parse(text []byte) (*etree.Document, error) {
	doc := etree.NewDocument()
	doc.ReadSettings.Permissive = true
	doc.WriteSettings.CanonicalAttrVal = true
	if err := doc.ReadFromBytes(text); err != nil {
		return nil, err
	} else if doc.Root() == nil {
		return nil, errors.New("it has no root element")
	}
	return doc, nil
}

// relink gives a file new includes and a main tree. It leaves alone one that needs neither, and so
// one that only the navigator's own lenient reader accepts.
func relink(text []byte, main string, includes []string) ([]byte, error) {
	doc, err := parse(text)
	if err != nil && len(includes) == 0 {
		return text, nil
	} else if err != nil {
		return nil, err
	}
	root := doc.Root()
	old, trees := root.SelectElements("include"), root.SelectElements("BehaviorTree")
	choose := main != "" && root.SelectAttrValue("main_tree_to_execute", "") != main && len(trees)+len(includes) > 1
	if len(old)+len(includes) == 0 && !choose {
		return text, nil
	}
	for _, include := range old {
		root.RemoveChild(include)
	}
	for _, name := range includes {
		root.CreateElement("include").CreateAttr("path", name)
	}
	if choose {
		root.CreateAttr("main_tree_to_execute", main)
	}
	return doc.WriteToBytes()
}

// fromBTLog is for the first release's recordings, which have the tree only as it ran.
func fromBTLog(text []byte) ([]byte, error) {
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	root, seen := doc.Root(), map[string]bool{}
	for _, child := range root.ChildElements() {
		id := child.SelectAttrValue("ID", "")
		if child.Tag != "BehaviorTree" || seen[id] {
			root.RemoveChild(child)
			continue
		}
		if seen[id] = true; len(seen) == 1 {
			root.CreateAttr("main_tree_to_execute", id)
		}
	}
	for _, element := range root.FindElements("//*") {
		element.RemoveAttr("_uid")
		element.RemoveAttr("_fullpath")
	}
	doc.Indent(2)
	return doc.WriteToBytes()
}
