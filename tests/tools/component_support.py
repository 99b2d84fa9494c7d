"""Writes Cocos Creator projects: prefabs and scenes as the editor saves them, and the assets that they name."""
import csv
import hashlib
import json
import math
import random
import uuid as uuids

from PIL import Image

from conftest import CASES, encoded, plain_plist

BUILT_IN_SPRITE_EFFECT = "60f7195c-ec2a-45eb-ba94-8955f60e81d0"


def uuid_of(name):
    return str(uuids.UUID(hashlib.md5(name.encode()).hexdigest()))


def asset(name, suffix=""):
    return {"__uuid__": uuid_of(name) + suffix}


def vec(x, y, **more):
    return {"__type__": "cc.Vec2", "x": x, "y": y, **more}


def colour(r, g, b, a):
    return {"__type__": "cc.Color", "r": r, "g": g, "b": b, "a": a}


def particles(file_id="sparks", **fields):
    """A custom component of Creator 3 that breaks no rule."""
    return {"__type__": "cc.ParticleSystem2D", "__prefab": Own({"__type__": "cc.CompPrefabInfo", "fileId": file_id}),
            "_custom": True, "_file": None, "_spriteFrame": asset("dot.png", "@f9941"), "_customMaterial": None,
            "_srcBlendFactor": 2, "_dstBlendFactor": 4, "_totalParticles": 40, "emissionRate": 30, "life": 1,
            "startSize": 20, "endSize": 20, "angleVar": 0, "speed": 100, "speedVar": 0, "tangentialAccel": 0,
            "_positionType": 0, **fields}


def constant(value):
    return Own({"__type__": "cc.CurveRange", "mode": 0, "constant": value, "multiplier": 1})


def vec3(x, y, z):
    return {"__type__": "cc.Vec3", "x": x, "y": y, "z": z}


def spatial(file_id="spatial", count=1, size=0.5, speed=0, gravity=0, renderer={}, **fields):
    """A 3D component that bears its particles in the first frame, and sends them along -z."""
    burst = Own({"__type__": "cc.Burst", "_time": 0, "_repeatCount": 1, "repeatInterval": 1, "count": constant(count)})
    return {"__type__": "cc.ParticleSystem", "__prefab": Own({"__type__": "cc.CompPrefabInfo", "fileId": file_id}),
            "_capacity": count, "duration": 1, "loop": False, "startLifetime": constant(1), "bursts": [burst],
            "startSize": constant(size), "startSpeed": constant(speed), "rateOverTime": constant(0),
            "gravityModifier": constant(gravity), "renderer": Own({
                "__type__": "cc.ParticleSystemRenderer", "_mainTexture": asset("white.png", "@6c48a"), **renderer}),
            **fields}


class Own(dict):
    """An object that is saved apart, and linked to by its place."""


def node(name, *members, id=None, at=(0, 0), degrees=0, scale=1, **fields):
    """Members are child nodes and components."""
    half = math.radians(degrees) / 2
    return Own({"__type__": "cc.Node", "_name": name,
                "_children": [each for each in members if each["__type__"] == "cc.Node"],
                "_components": [Own(each) for each in members if each["__type__"] != "cc.Node"],
                "_prefab": Own({"__type__": "cc.PrefabInfo", "fileId": name if id is None else id}),
                "_lpos": vec(*at, z=0), "_lrot": vec(0, 0, z=math.sin(half), w=math.cos(half)),
                "_lscale": vec(scale, scale, z=1), **fields})


def target(*ids):
    return Own({"__type__": "cc.TargetInfo", "localID": list(ids)})


def instance(prefab_name, root_id, name, *overrides, id=None, **lists):
    """Each override is the ids of its target, a path with dots, and a value."""
    infos = [Own({"__type__": "CCPropertyOverrideInfo", "targetInfo": target(*ids), "propertyPath": path.split("."),
                  "value": value}) for ids, path, value in (([root_id], "_name", name), *overrides)]
    return Own({"__type__": "cc.Node", "_prefab": Own({
        "__type__": "cc.PrefabInfo", "asset": asset(prefab_name), "fileId": root_id,
        "instance": Own({"__type__": "cc.PrefabInstance", "fileId": id or name,
                         "propertyOverrides": infos, **lists})})})


def saved(top, shuffle=None):
    """The list of objects. With a seed to `shuffle` by, all but the first change places."""
    objects, parents = [], {}

    def collect(value):
        if isinstance(value, Own):
            objects.append(value)
            for key, link in (("_children", "_parent"), ("_components", "node")):
                parents.update({id(each): (link, value) for each in value.get(key, [])})
        for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            collect(each)

    collect(top)
    if shuffle is not None:
        objects[1:] = random.Random(shuffle).sample(objects[1:], len(objects) - 1)
    places = {id(each): place for place, each in enumerate(objects)}

    def linked(value, whole=False):
        if isinstance(value, Own) and not whole:
            return {"__id__": places[id(value)]}
        if isinstance(value, dict):
            return {key: linked(each) for key, each in value.items()}
        return [linked(each) for each in value] if isinstance(value, list) else value

    return [linked({**each, **dict([parents[id(each)]] if id(each) in parents else [])}) for each in objects]


def prefab(root, shuffle=None):
    return saved(Own({"__type__": "cc.Prefab", "data": root}), shuffle)


def scene(*nodes, shuffle=None):
    top = Own({"__type__": "cc.Scene", "_name": "level", "_children": list(nodes)})
    return saved(Own({"__type__": "cc.SceneAsset", "scene": top}), shuffle)


def dump(game, name, frames):
    game.run("replay-hash", f"assets/{name}", "--frames", frames, "--dump", "dump.csv")
    with open(game.root / "dump.csv") as rows:
        return list(csv.DictReader(rows))


class Game:
    """A project of Creator 3.8.5, with the image dot.png."""

    def __init__(self, project):
        self.project, self.root, self.run, self.json = project, project.root, project.run, project.json
        project.write("package.json", {"name": "game", "uuid": uuid_of("game"), "creator": {"version": "3.8.5"}})
        self.add("dot.png", (CASES / "dot.png").read_bytes(),
                 subMetas={"f9941": {"importer": "sprite-frame", "uuid": uuid_of("dot.png") + "@f9941"}})

    def add(self, name, content, **meta):
        self.project.write(f"assets/{name}.meta", {"uuid": uuid_of(name), **meta})
        return self.project.write(f"assets/{name}", content)

    def texture(self, name, image):
        uuid = asset(name, "@6c48a")["__uuid__"]
        return self.add(name, encoded(image), subMetas={"6c48a": {"importer": "texture", "uuid": uuid}})

    def with_white_texture(self):
        """The one that `spatial` names."""
        self.texture("white.png", Image.new("RGBA", (4, 4), "white"))
        return self

    def remove(self, name):
        for ending in ("", ".meta"):
            (self.root / f"assets/{name}{ending}").unlink()

    def plist(self, name, **changes):
        return self.add(name, plain_plist(**{"blendFuncSource": 770, "blendFuncDestination": 771, **changes}))

    def material(self, name, effect=BUILT_IN_SPRITE_EFFECT, technique=0, values={}, states={}, **blend):
        return self.add(name, {"__type__": "cc.Material", "_effectAsset": {"__uuid__": effect}, "_techIdx": technique,
                               "_defines": [{}], "_states": [{"blendState": {"targets": [blend]}, **states}],
                               "_props": [values]})

    def one(self, name="a.prefab", **fields):
        """A prefab whose only component is Root."""
        return self.add(name, prefab(node("Root", particles(**fields))))

    def hashes(self, *words):
        """By the names of the assets, without the folder."""
        lines = self.run("replay-hash", "--frames", 60, *words).stdout.splitlines()
        return {line[18:].removeprefix("assets/"): line[:16] for line in lines}

    def findings(self, *words, status=None):
        return [each for each in self.json(*words, status=status)["findings"] if each["severity"] != "note"]

    def migrated(self, name):
        """The emitter of one asset, as effect JSON."""
        out = self.root / f"out{len(list(self.root.glob('out*')))}"
        self.run("migrate", f"assets/{name}", "--out", out)
        result, = out.glob("*.fx.json")
        return json.loads(result.read_text())["emitters"][0]

    def line(self, finding):
        return (self.root / finding["path"]).read_text().splitlines()[finding["line"] - 1].strip()
