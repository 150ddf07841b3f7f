// Package record is the format of flight recordings: what each record holds, and how a file of
// them is written and read.
//
// # The file format, version 1
//
// Every later release opens this format. The first line is "btnav-recording 1". Frames follow: the
// body's length and its CRC-32 (IEEE), each 4 bytes and little-endian, then the body, which is a
// byte for its kind, its time and its fields. A reader stops at a frame that is cut or damaged. It
// skips kinds and trailing bytes that it does not know; any other change needs a new version.
//
// Numbers and flags are zigzag varints. Times are microseconds on the navigator's clock, and one
// that goes back counts as standing still. Lengths are millimetres and angles milliradians. Text,
// bytes and lists start with their count. A pose is x, y and yaw. A node's UID is its place in
// pre-order, from 1, and statuses are 0 idle, 1 running, 2 success and 3 failure.
//
// These are the kinds and their fields. Kinds from 16 on, and the fields of kinds 9 and 12 after the
// semicolon, came after release 0.1.0 and may be absent.
//
//	1  Subject        The number of the goal that the file was saved for, or 0
//	2  Map            Pose of the lower left corner, width, height, PNG bytes
//	3  Tree           Title, list of nodes (parent's UID, kind, id, name, file, line, is a recovery,
//	                  list of port name and value), XML for .btlog or nothing
//	4  Keyframe       Whether it opens a goal, bytes with a status for each node. The blackboard is
//	                  restated after it
//	5  Ticks          Count, time from the first to the last, bytes with a 2-byte UID and the new status
//	                  for each change
//	6  Sample         Transform age, pose, survival time left, list of UID and retries left. A negative
//	                  time is absent
//	7  Path           List of x and y
//	8  Value          Key, type, text, whether it is set
//	9  Goal           Number, UUID, action, microseconds since 1970, whether it was refused, list of
//	                  poses; tree, frame
//	10 Result         Goal's number, status, error, error code, recoveries
//	11 Failure        UID, server, text, error code, whether it is a recovery's
//	12 Localization   Lost, held still, the reason; how long it has been lost, the cause, the verdict (0
//	                  none, 1 in doubt, 2 contradicted by the scans, 3 reported by the user), initial
//	                  poses given, the believed pose
//	13 Mode           Its name
//	14 Gap            None: records before this one were dropped
//	15 End            None: the run is whole
//	16 Setup          Robot, distro, list of parameter name and value in JSON, namespace
//	17 Source         CRC-32 of its Tree's fields, main tree's ID, list of file name and bytes, XML for
//	                  .btlog
//	18 Selection      Kind of plugin, topic, id, whether that is the default
//	19 Rejected edit  The error
//	20 Clients        List of UID, server, whether it only computes, whether it follows a path
//	21 Scan           The scanner's believed pose, facing along the first ray; the angle to the last
//	                  ray; bytes with 2 for each range, in centimetres, 0 for no return
//	22 Guess          The believed pose, list of poses that fit the scans, whether the only one is
//	                  confirmed, the fence's centre in the robot's frame and its radius
package record
