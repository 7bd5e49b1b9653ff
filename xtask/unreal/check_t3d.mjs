// node check_t3d.mjs NODE_MODULES GRAPH.json GRAPH.t3d
// Reads the T3D with ueblueprint, and fails unless it has the JSON's nodes, wires and texts.
import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { pathToFileURL } from "node:url"

const [modules, jsonFile, t3dFile] = process.argv.slice(2)
const load = async (path) => (await import(pathToFileURL(`${modules}/ueblueprint/js/${path}`))).default
;(await load("serialization/initializeSerializerFactory.js"))()
const ObjectEntity = await load("entity/ObjectEntity.js")

const graph = JSON.parse(readFileSync(jsonFile, "utf8"))
const text = readFileSync(t3dFile, "utf8")
const objects = new Map(ObjectEntity.grammarMultipleObjects.parse(text).map((it) => [it.getObjectName(), it]))
const blocks = text.split(/^(?=Begin Object)/m)
const nameOf = (id) => `MaterialGraphNode_${id.slice(1)}`
const pinsOf = (name, isOutput) => objects.get(name).getPinEntities().filter((pin) => pin.isOutput() == isOutput)
const links = (pin) => (pin.LinkedTo?.values ?? []).map((link) => `${link.objectName} ${link.pinGuid}`)

for (const [number, node] of graph.nodes.entries()) {
    const name = nameOf(node.id)
    assert(blocks[number].includes(`Class=${node.class} `), `${name} is not a ${node.class}`)
    const inputs = pinsOf(name, false)
    assert.equal(inputs.flatMap(links).length, node.inputs.length, `wires into ${name}`)
    for (const input of node.inputs) {
        const [to, from] = [inputs[input.index], pinsOf(nameOf(input.from), true)[input.output]]
        assert.deepEqual(links(to), [`${nameOf(input.from)} ${from.PinId}`], `${name}.${input.name}`)
        assert(links(from).includes(`${name} ${to.PinId}`), `no link back from ${name}.${input.name}`)
        const index = input.output ? `,OutputIndex=${input.output}` : "(?!,OutputIndex)"
        assert.match(blocks[number], new RegExp(`Expression="[^"]*'${nameOf(input.from)}\\.\\w+'"${index}`))
    }
    // The escapes that Unreal reads are among JSON's.
    for (const [, key, quoted] of blocks[number].matchAll(/^ {6}(\w+)=(".*")$/gm)) {
        assert.equal(JSON.parse(quoted), node.props[key], `${name}.${key}`)
    }
    assert.doesNotMatch(blocks[number], /^ +\w+=[-\d.]+e/m, "a number has an exponent")
}
// The result node can't be pasted; every wire has to have both its ends in the text.
for (const name of objects.keys()) {
    for (const pin of objects.get(name).getPinEntities()) {
        for (const [other, id] of links(pin).map((link) => link.split(" "))) {
            const far = objects.get(other).getPinEntities().find((it) => `${it.PinId}` == id)
            assert(links(far).includes(`${name} ${pin.PinId}`), `${name} links to ${other} one way`)
        }
    }
}
