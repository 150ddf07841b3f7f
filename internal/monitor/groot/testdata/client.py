"""Reads a tree from the Groot2 port given as the argument, with libzmq, and prints it as JSON."""
import json
import struct
import sys
import xml.etree.ElementTree as ElementTree

import msgpack
import zmq

socket = zmq.Context().socket(zmq.REQ)
socket.RCVTIMEO, socket.LINGER = 10_000, 0
socket.connect(f"tcp://127.0.0.1:{sys.argv[1]}")


def ask(kind, *arguments):
    header = struct.pack("<BcI", 2, kind, 7)
    socket.send_multipart([header, *arguments])
    reply, payload = socket.recv_multipart()
    assert reply[:6] == header and len(reply) == 22, (reply, payload)
    return payload


trees = ElementTree.fromstring(ask(b"T")).findall("BehaviorTree")
names = {int(e.get("_uid")): e.get("name") or e.get("ID") for tree in trees for e in tree.iterfind(".//*")}
boards = ";".join(tree.get("_fullpath") or tree.get("ID") for tree in trees)
json.dump({
    "statuses": [f"{names[uid]}={status}" for uid, status in struct.iter_unpack("<HB", ask(b"S"))],
    "blackboards": msgpack.unpackb(ask(b"B", boards.encode())),
}, sys.stdout)
