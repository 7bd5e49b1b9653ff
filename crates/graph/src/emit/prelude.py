# Made by Swizzle. Run it in the Unreal editor: Tools > Execute Python Script.
import unreal

library = unreal.MaterialEditingLibrary
assets = unreal.EditorAssetLibrary
TAG = "Swizzle.Generated"


def open_asset(path, asset_class, factory):
    """A new asset, or the one that an earlier run made, emptied."""
    if not assets.does_asset_exist(path):
        folder, name = path.rsplit("/", 1)
        tools = unreal.AssetToolsHelpers.get_asset_tools()
        made = tools.create_asset(name, folder, asset_class, factory)
        if made is None:
            raise RuntimeError("could not create " + path)
        assets.set_metadata_tag(made, TAG, "1")
        return made
    old = assets.load_asset(path)
    if not isinstance(old, asset_class) or assets.get_metadata_tag(old, TAG) != "1":
        raise RuntimeError(path + " exists and was not made by Swizzle; move it or delete it")
    if asset_class is unreal.Material:
        library.delete_all_material_expressions(old)
    else:
        library.delete_all_material_expressions_in_function(old)
    # A setting that the source no longer has goes back to its default.
    for name in assets.get_metadata_tag(old, TAG + ".Settings").split():
        old.set_editor_property(name, unreal.get_default_object(asset_class).get_editor_property(name))
    return old


def load(path):
    found = unreal.load_asset(path)
    if found is None:
        raise RuntimeError(path + " is missing; build or import it first")
    return found


class Imported(str):
    """A struct in Unreal's import text."""


def fill(target, properties):
    for name, value in properties.items():
        if isinstance(value, Imported):
            text, value = value, target.get_editor_property(name)
            value.import_text(text)
        elif name in ("attribute_set_types", "attribute_get_types"):
            # These nodes add one pin for each change.
            for count in range(1, len(value) + 1):
                target.set_editor_property(name, value[:count])
        target.set_editor_property(name, value)
    return target


def configure(settings):
    assets.set_metadata_tag(asset, TAG + ".Settings", " ".join(settings))
    fill(asset, settings)


def guid(text):
    value = unreal.Guid()
    value.import_text(text)
    return value


def node(node_class, x, y, properties):
    made = create(asset, node_class, x, y)
    if made is None:
        raise RuntimeError("could not create a %s" % node_class)
    return fill(made, properties)


def wire(source, output, target, pin):
    if not library.connect_material_expressions(source, output, target, pin):
        raise RuntimeError("could not connect %r of %s to %r of %s" % (output, source, pin, target))


def result(source, output, attribute):
    if not library.connect_material_property(source, output, attribute):
        raise RuntimeError("could not connect %r of %s to %s" % (output, source, attribute))


