"""Writes assets/robot.gltf: a robot of boxes, with the clips Idle and Walk."""

import base64
import json
import math
import pathlib
import struct

gltf = {
    "asset": {"version": "2.0"},
    "scene": 0,
    "scenes": [{"name": "Robot", "nodes": [0]}],
    **{key: [] for key in "nodes meshes materials animations accessors bufferViews".split()},
}
buffer = bytearray()


def add(key, item):
    gltf[key].append(item)
    return len(gltf[key]) - 1


def accessor(rows):
    data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
    view = add("bufferViews", {"buffer": 0, "byteOffset": len(buffer), "byteLength": len(data)})
    buffer.extend(data)
    columns = list(zip(*rows))
    return add("accessors", {
        "bufferView": view,
        "componentType": 5126,
        "count": len(rows),
        "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[len(columns)],
        "min": [round(min(column), 6) for column in columns],
        "max": [round(max(column), 6) for column in columns],
    })


def cube():
    """A cube of size 1. It has no normals, so it is shaded flat."""
    corners = []
    for axis in range(3):
        for side in (0.5, -0.5):
            for u, v in [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]:
                corner = [side, u * side, v * 0.5]
                corners.append(corner[axis:] + corner[:axis])
    return accessor(corners)


CUBE = cube()


def painted(name, color, glow=(0, 0, 0)):
    surface = {"baseColorFactor": [*color, 1], "metallicFactor": 0.1, "roughnessFactor": 0.6}
    material = add("materials", {"name": name, "pbrMetallicRoughness": surface, "emissiveFactor": glow})
    return add("meshes", {"primitives": [{"attributes": {"POSITION": CUBE}, "material": material}]})


def node(parent, name, at, **more):
    index = add("nodes", {"name": name, "translation": at, **more})
    if parent is not None:
        gltf["nodes"][parent].setdefault("children", []).append(index)
    return index


def limb(name, at, size):
    """A joint, and a box that hangs from it."""
    joint = node(body, name, at)
    node(joint, f"{name} box", [0, -size[1] / 2, 0], mesh=STEEL, scale=size)
    return joint


def clip(name, seconds, swings):
    """Swings each joint about its x axis, by so many radians either way."""
    steps = [step / 8 for step in range(9)]
    times = accessor([[step * seconds] for step in steps])
    samplers, channels = [], []
    for joint, radians in swings.items():
        halves = [radians * math.sin(step * math.tau) / 2 for step in steps]
        turns = accessor([[math.sin(half), 0, 0, math.cos(half)] for half in halves])
        channels.append({"sampler": len(samplers), "target": {"node": joint, "path": "rotation"}})
        samplers.append({"input": times, "output": turns})
    add("animations", {"name": name, "samplers": samplers, "channels": channels})


PAINT = painted("Paint", (0.9, 0.3, 0.05))
STEEL = painted("Steel", (0.55, 0.58, 0.62))
GLASS = painted("Glass", (0, 0, 0), glow=(0.3, 1, 1))

body = node(None, "Body", [0, 0.55, 0])
node(body, "Chest", [0, 0.3, 0], mesh=PAINT, scale=[0.6, 0.6, 0.4])
head = node(body, "Head", [0, 0.85, 0])
node(head, "Skull", [0, 0, 0], mesh=STEEL, scale=[0.5, 0.4, 0.45])
node(head, "Visor", [0, 0.02, 0.22], mesh=GLASS, scale=[0.38, 0.12, 0.05])
# A custom property, as Blender exports one. The game takes it as a component.
node(head, "Propeller", [0, 0.26, 0], mesh=PAINT, scale=[0.6, 0.03, 0.08], extras={"spin": 9})
left_arm = limb("Left arm", [0.39, 0.55, 0], [0.14, 0.55, 0.16])
right_arm = limb("Right arm", [-0.39, 0.55, 0], [0.14, 0.55, 0.16])
left_leg = limb("Left leg", [0.16, 0, 0], [0.2, 0.55, 0.22])
right_leg = limb("Right leg", [-0.16, 0, 0], [0.2, 0.55, 0.22])

clip("Idle", 3, {left_arm: 0.08, right_arm: 0.08, left_leg: 0, right_leg: 0})
clip("Walk", 0.6, {left_arm: 0.8, right_arm: -0.8, left_leg: -0.7, right_leg: 0.7})

uri = "data:application/octet-stream;base64," + base64.b64encode(buffer).decode()
gltf["buffers"] = [{"byteLength": len(buffer), "uri": uri}]
path = pathlib.Path(__file__).parent.parent / "assets/robot.gltf"
path.write_text(json.dumps(gltf) + "\n")
