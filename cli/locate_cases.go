package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/userfile"
)

const largestCaseFile = 256 << 20

const caseFormat = `With a file, judge each recorded case in it. A case is a line of JSON with 1 to 8 scans,
oldest first, in metres and radians:

  {"believed": [4.1, -2.0, 1.57], "scans": [{"odom": [0.3, 1.2, 0.1], "angle_min": -1.571,
   "angle_increment": 0.01745, "range_max": 25, "ranges": [1.09, null, 1.12]}]}

believed is the localizer's pose at the last scan, and is optional. odom is the robot's pose by
odometry. A scan may also have range_min, and mount: [x, y, yaw] for a scanner away from the
robot's centre. Negate both angles for one that is upside down. Other keys are ignored.

With --json, each answer has:
  verdict      right, wrong or unsure; always unsure with no believed pose
  found        the pose to hand to the localizer, if one is clear and any believed one is wrong
  candidates   up to 32 poses that are still possible, best first, each with its score
  more         whether there are others
  seconds      the time taken, without loading the map`

// locateCase is a line of a file of recorded cases.
type locateCase struct {
	line     int
	scans    []scanmatch.Scan
	believed *grid.Pose
}

type recordedScan struct {
	Odom           []*float64 `json:"odom"`
	Mount          []*float64 `json:"mount"`
	AngleMin       *float64   `json:"angle_min"`
	AngleIncrement float64    `json:"angle_increment"`
	RangeMin       float64    `json:"range_min"`
	RangeMax       float64    `json:"range_max"`
	Ranges         []float32  `json:"ranges"` // null is left as 0, which is no return
}

func readCases(path string) ([]locateCase, error) {
	text, err := userfile.Read(path, largestCaseFile)
	if err != nil {
		return nil, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var cases []locateCase
	number := 0
	for line := range bytes.Lines(text) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		c, err := parseCase(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		c.line = number
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: there is no case in the file", path)
	}
	return cases, nil
}

func parseCase(line []byte) (c locateCase, err error) {
	var recorded struct {
		Believed []*float64     `json:"believed"`
		Scans    []recordedScan `json:"scans"`
	}
	err = json.Unmarshal(line, &recorded)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return c, fmt.Errorf("%s cannot take this %s", wrong.Field, wrong.Value)
	} else if ok {
		return c, fmt.Errorf("each case is a JSON object on a line of its own; found %s", wrong.Value)
	} else if err != nil {
		return c, fmt.Errorf("each case is a JSON object on a line of its own, with null for a ray that has no return: %w", err)
	}
	if count := len(recorded.Scans); count == 0 || count > scanmatch.MostScans {
		return c, fmt.Errorf("a case has from 1 to %d scans, not %d", scanmatch.MostScans, count)
	}
	if recorded.Believed != nil {
		believed, err := recordedPose("believed", recorded.Believed)
		if err != nil {
			return c, err
		}
		c.believed = &believed
	}
	c.scans = make([]scanmatch.Scan, len(recorded.Scans))
	for i, scan := range recorded.Scans {
		if c.scans[i], err = scan.convert(); err != nil {
			return c, fmt.Errorf("scan %d: %w", i+1, err)
		}
	}
	return c, nil
}

func (r recordedScan) convert() (scan scanmatch.Scan, err error) {
	const mostView = 2.1 * math.Pi // some scanners overlap a little
	switch view := math.Abs(r.AngleIncrement) * float64(len(r.Ranges)-1); {
	case len(r.Ranges) == 0:
		return scan, errors.New("ranges is missing or empty")
	case r.AngleMin == nil:
		return scan, errors.New("angle_min is missing")
	case r.AngleIncrement == 0:
		return scan, errors.New("angle_increment is missing or 0")
	case view > mostView || math.Abs(*r.AngleMin) > mostView:
		return scan, fmt.Errorf("%d rays from %g in steps of %g pass a full circle; angles are in radians", len(r.Ranges), *r.AngleMin, r.AngleIncrement)
	case r.RangeMax <= r.RangeMin:
		return scan, errors.New("range_max is missing, or not above range_min")
	}
	scan = scanmatch.Scan{AngleMin: *r.AngleMin, AngleIncrement: r.AngleIncrement, RangeMin: r.RangeMin, RangeMax: r.RangeMax, Ranges: r.Ranges}
	if scan.Odom, err = recordedPose("odom", r.Odom); err == nil && r.Mount != nil {
		scan.Mount, err = recordedPose("mount", r.Mount)
	}
	return scan, err
}

func recordedPose(key string, n []*float64) (grid.Pose, error) {
	if len(n) != 3 || n[0] == nil || n[1] == nil || n[2] == nil {
		return grid.Pose{}, fmt.Errorf("%s must be the three numbers [x, y, yaw]", key)
	}
	return grid.At(*n[0], *n[1], *n[2]), nil
}
