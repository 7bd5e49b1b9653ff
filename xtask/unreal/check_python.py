"""python3 check_python.py STUB.py FOLDER

Runs each `X.py` of the folder against a recording stand-in for the editor's module, and holds what
it built against `X.json`. The stand-in has only the classes, properties, functions and enumerators
that the stub of the real module has. Also reads each `X.svg` as XML. Prints one JSON object, with
null or what went wrong for each script.
"""
import json
import re
import runpy
import sys
import types
from pathlib import Path
from xml.etree import ElementTree

STUB = {
    name: (base, body)
    for name, base, body in re.findall(
        r"^class (\w+)\(?(\w*)\)?:(.*?)(?=^class |\Z)", Path(sys.argv[1]).read_text("utf-8"), re.S | re.M
    )
}
PLAIN = {"bool": bool, "float": float, "double": float, "str": str, "Name": str, "int32": int, "uint32": int}


def lookup(name, pattern):
    """The first match of a pattern in a class of the stub or in its bases."""
    while name in STUB:
        name, body = STUB[name]
        if found := re.search(pattern, body, re.M):
            return found


class Checked(type):
    def __getattr__(cls, name):
        if lookup(cls.__name__, rf"^    {name}:"):
            return f"{cls.__name__}.{name}"
        assert lookup(cls.__name__, rf"def {name}\("), f"{cls.__name__} has no {name}"
        return getattr(editor, name)


class Object(metaclass=Checked):
    def __init__(self, *fields):
        self.properties = {}

    def type_of(self, name):
        found = lookup(type(self).__name__, rf"``{name}`` \(([^)]*)\)")
        assert found, f"{type(self).__name__} has no property {name}"
        return found.group(1)

    def set_editor_property(self, name, value):
        wanted = self.type_of(name)
        assert isinstance(value, PLAIN.get(wanted, object)), f"{name} takes a {wanted}, not {value!r}"
        assert STUB.get(wanted, [""])[0] != "EnumBase" or value.startswith(wanted + "."), f"{name} takes a {wanted}"
        self.properties[name] = value

    def get_editor_property(self, name):
        self.type_of(name)
        return self.properties.get(name, Object())

    def import_text(self, text):
        pass


class Editor:
    def __init__(self):
        self.assets, self.tags, self.nodes, self.wires, self.results = {}, {}, [], [], []

    def create_asset(self, name, folder, asset_class, factory):
        return self.assets.setdefault(f"{folder}/{name}", asset_class())

    def create_material_expression(self, asset, node_class, x, y):
        self.nodes.append(node_class())
        self.nodes[-1].id = f"n{len(self.nodes) - 1}"
        return self.nodes[-1]

    def delete_all_material_expressions(self, asset):
        self.nodes, self.wires, self.results = [], [], []

    def connect_material_expressions(self, source, output, target, pin):
        self.wires.append((source.id, target.id))
        return True

    def connect_material_property(self, source, output, attribute):
        self.results.append(source.id)
        return True

    create_material_expression_in_function = create_material_expression
    delete_all_material_expressions_in_function = delete_all_material_expressions
    get_asset_tools = lambda self: unreal.AssetTools
    does_asset_exist = lambda self, path: path in self.assets
    load_asset = lambda self, path: self.assets[path]
    set_metadata_tag = lambda self, asset, tag, value: self.tags.update({tag: value})
    get_metadata_tag = lambda self, asset, tag: self.tags.get(tag, "")
    recompile_material = update_material_function = save_loaded_asset = lambda self, asset: True


def stub_class(name):
    if name not in STUB:
        raise AttributeError(f"the editor's module has no {name}")
    setattr(unreal, name, Checked(name, (Object,), {}))
    return getattr(unreal, name)


unreal = sys.modules["unreal"] = types.ModuleType("unreal")
unreal.__getattr__ = stub_class
unreal.load_asset = lambda path: Object()
unreal.log_warning = lambda text: warnings.append(text)
unreal.get_default_object = lambda asset_class: next(iter(editor.assets.values()))


def check(script):
    global editor, warnings
    editor, graph = Editor(), json.loads(script.with_suffix(".json").read_text("utf-8"))
    # The second run rebuilds what the first made.
    for _ in range(2):
        warnings = []
        runpy.run_path(str(script))
    assert [type(node).__name__ for node in editor.nodes] == [n["class"].split(".")[1] for n in graph["nodes"]]
    assert editor.wires == [(wire["from"], node["id"]) for node in graph["nodes"] for wire in node["inputs"]]
    assert len(editor.results) + len(warnings) == len(graph["properties"])
    picture = "".join(ElementTree.parse(script.with_suffix(".svg")).getroot().itertext())
    for made, node in zip(editor.nodes, graph["nodes"]):
        for key in {"Code", "ParameterName", "Desc", "Description", "Group"} & node["props"].keys():
            assert node["props"][key] in made.properties.values(), f"{key} of {node['id']} has changed"
            assert node["props"][key] in picture, f"{key} of {node['id']} has changed in the SVG"
    editor.tags.clear()
    try:
        runpy.run_path(str(script))
    except RuntimeError:
        assert len(editor.nodes) == len(graph["nodes"]), "it emptied an asset that it did not make"
    else:
        raise AssertionError("it replaced an asset that it did not make")


def outcome(script):
    try:
        return check(script)
    except Exception as error:
        return repr(error)


folder = Path(sys.argv[2])
print(json.dumps({str(script.relative_to(folder)): outcome(script) for script in folder.rglob("*.py")}))
