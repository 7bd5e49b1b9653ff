"""Runs compute shaders on Mesa's software Vulkan driver.

Reads {"modules": [PATH], "dispatch": {"buffers": [{"uniform": BOOL, "words": [INT]}], "pushed": [INT], "groups": INT,
"seconds": INT}} and prints, for each module, the words that it leaves in each buffer.
It is Python because calling Vulkan from Rust takes `unsafe`.
"""
import ctypes
import glob
import json
import os
import signal
import struct
import sys

os.environ["VK_ICD_FILENAMES"] = glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json")[0]
vulkan = ctypes.CDLL("libvulkan.so.1")
alive = []
COMPUTE_STAGE, COMPUTE_BIND_POINT, UNIFORM_BUFFER, STORAGE_BUFFER = 0x20, 1, 6, 7


def raw(data):
    """The address of a copy of `data` that lasts until the process ends."""
    alive.append(ctypes.create_string_buffer(data, len(data) + 8))
    return ctypes.addressof(alive[-1])


def pack(layout, *fields):
    return raw(struct.pack(layout, *fields))


def info(structure_type, layout="", *fields):
    """A Vulkan structure: its sType, a null pNext and `fields`."""
    return pack("IP" + layout, structure_type, 0, *fields)


def call(name, *arguments):
    return getattr(vulkan, "vk" + name)(*map(ctypes.c_uint64, arguments))


def check(name, *arguments):
    if call(name, *arguments) < 0:
        sys.exit(f"vk{name} failed")


def result(name, *arguments, caller=check):
    """Calls a function whose last parameter receives a handle."""
    handle = ctypes.c_uint64()
    caller(name, *arguments, ctypes.addressof(handle))
    return handle.value


def create(kind, *structure):
    return result("Create" + kind, device, info(*structure), 0)


application = info(0, "PIPII", 0, 0, 0, 0, 1 << 22 | 2 << 12)
instance = result("CreateInstance", info(1, "IPIPIP", 0, application, 0, 0, 0, 0), 0)
physical = result("EnumeratePhysicalDevices", instance, pack("I", 1))
features = raw(bytes(256))
call("GetPhysicalDeviceFeatures", physical, features)
queues = info(2, "IIIP", 0, 0, 1, pack("f", 1))
device = result("CreateDevice", physical, info(3, "IIPIPIPP", 0, 1, queues, 0, 0, 0, 0, features), 0)
queue = result("GetDeviceQueue", device, 0, 0, caller=call)
commands = create("CommandPool", 39, "II", 0, 0)


def bind(descriptors, binding, kind, words):
    """Makes a buffer that holds `words`, binds it and returns its mapped memory."""
    size = 4 * len(words)
    buffer = create("Buffer", 12, "IQIIIP", 0, size, 0x30, 0, 0, 0)
    memory = result("AllocateMemory", device, info(5, "QI", size + 4096, 0), 0)
    check("BindBufferMemory", device, buffer, memory, 0)
    mapped = (ctypes.c_uint32 * len(words)).from_address(result("MapMemory", device, memory, 0, size, 0))
    mapped[:] = words
    write = info(35, "PIIIIPPP", descriptors, binding, 0, 1, kind, 0, pack("PQQ", buffer, 0, size), 0)
    call("UpdateDescriptorSets", device, 1, write, 0, 0)
    return mapped


def run(path, buffers, pushed, groups, seconds):
    # A kernel may loop for ever on input that is not meant for it.
    signal.alarm(seconds)
    kinds = [UNIFORM_BUFFER if buffer["uniform"] else STORAGE_BUFFER for buffer in buffers]
    bindings = b"".join(struct.pack("IIIIP", at, kind, 1, COMPUTE_STAGE, 0) for at, kind in enumerate(kinds))
    set_layout = pack("P", create("DescriptorSetLayout", 32, "IIP", 0, len(kinds), raw(bindings)))
    push_range = pack("III", COMPUTE_STAGE, 0, 4 * len(pushed))
    layout = create("PipelineLayout", 30, "IIPIP", 0, 1, set_layout, len(pushed) > 0, push_range)
    sizes = pack("IIII", UNIFORM_BUFFER, len(kinds), STORAGE_BUFFER, len(kinds))
    pool = create("DescriptorPool", 33, "IIIP", 0, 1, 2, sizes)
    descriptors = result("AllocateDescriptorSets", device, info(34, "PIP", pool, 1, set_layout))
    mapped = [bind(descriptors, at, kind, buffers[at]["words"]) for at, kind in enumerate(kinds)]

    with open(path, "rb") as file:
        code = file.read()
    module = create("ShaderModule", 16, "INP", 0, len(code), raw(code))
    stage = (18, 0, 0, COMPUTE_STAGE, module, raw(b"main"), 0)
    description = info(29, "I0P" + "IPIIPPP" + "PPi", 0, *stage, layout, 0, 0)
    pipeline = result("CreateComputePipelines", device, 0, 1, description, 0)

    command = result("AllocateCommandBuffers", device, info(40, "PII", commands, 0, 1))
    check("BeginCommandBuffer", command, info(42, "IP", 0, 0))
    call("CmdBindPipeline", command, COMPUTE_BIND_POINT, pipeline)
    call("CmdBindDescriptorSets", command, COMPUTE_BIND_POINT, layout, 0, 1, pack("P", descriptors), 0, 0)
    if pushed:
        call("CmdPushConstants", command, layout, COMPUTE_STAGE, 0, 4 * len(pushed), pack(f"{len(pushed)}I", *pushed))
    call("CmdDispatch", command, groups, 1, 1)
    check("EndCommandBuffer", command)
    check("QueueSubmit", queue, 1, info(4, "IPPIPIP", 0, 0, 0, 1, pack("P", command), 0, 0), 0)
    check("QueueWaitIdle", queue)
    return [list(words) for words in mapped]


job = json.load(sys.stdin)
print(json.dumps([run(path, **job["dispatch"]) for path in job["modules"]]))
