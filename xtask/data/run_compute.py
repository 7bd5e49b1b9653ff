"""Runs compute shaders on the Vulkan driver that `VK_ICD_FILENAMES` names.

Reads {"modules": [PATH], "dispatch": DISPATCH, "rounds": INT}, where DISPATCH is the `Dispatch` of judge.rs.
With no rounds it prints the words that each module leaves in each buffer, and otherwise the `Timing` of each.
It is Python because calling Vulkan from Rust takes `unsafe`.
"""
import ctypes
import json
import signal
import statistics
import struct
import sys
import time
from collections.abc import Callable
from typing import TypedDict

vulkan = ctypes.CDLL("libvulkan.so.1")
alive: list[ctypes.Array[ctypes.c_char]] = []
COMPUTE_STAGE, COMPUTE_BIND_POINT, UNIFORM_BUFFER, STORAGE_BUFFER = 0x20, 1, 6, 7
# How long the dispatches of one timed submission take together, so that submitting is a small part.
SAMPLE_SECONDS = 0.005


class Buffer(TypedDict):
    uniform: bool
    words: list[int]


class Dispatch(TypedDict):
    buffers: list[Buffer]
    pushed: list[int]
    specialized: list[int]
    groups: int
    seconds: int


def raw(data: bytes) -> int:
    """The address of a copy of `data` that lasts until the process ends."""
    alive.append(ctypes.create_string_buffer(data, len(data) + 8))
    return ctypes.addressof(alive[-1])


def pack(layout: str, *fields: float) -> int:
    return raw(struct.pack(layout, *fields))


def info(structure_type: int, layout: str, *fields: int) -> int:
    """A Vulkan structure: its sType, a null pNext and `fields`."""
    return pack("IP" + layout, structure_type, 0, *fields)


def call(name: str, *arguments: int) -> int:
    return int(getattr(vulkan, "vk" + name)(*map(ctypes.c_uint64, arguments)))


def check(name: str, *arguments: int) -> None:
    if call(name, *arguments) < 0:
        sys.exit(f"vk{name} failed")


def result(name: str, *arguments: int, caller: Callable[..., object] = check) -> int:
    """Calls a function whose last parameter receives a handle."""
    handle = ctypes.c_uint64()
    caller(name, *arguments, ctypes.addressof(handle))
    return handle.value


def create(kind: str, structure_type: int, layout: str, *fields: int) -> int:
    return result("Create" + kind, device, info(structure_type, layout, *fields), 0)


application = info(0, "PIPII", 0, 0, 0, 0, 1 << 22 | 2 << 12)
instance = result("CreateInstance", info(1, "IPIPIP", 0, application, 0, 0, 0, 0), 0)
physical = result("EnumeratePhysicalDevices", instance, pack("I", 1))
features = raw(bytes(256))
call("GetPhysicalDeviceFeatures", physical, features)
queues = info(2, "IIIP", 0, 0, 1, pack("f", 1))
device = result("CreateDevice", physical, info(3, "IIPIPIPP", 0, 1, queues, 0, 0, 0, 0, features), 0)
queue = result("GetDeviceQueue", device, 0, 0, caller=call)
commands = create("CommandPool", 39, "II", 0, 0)


def bind(descriptors: int, binding: int, kind: int, words: list[int]) -> ctypes.Array[ctypes.c_uint32]:
    """Makes a buffer that holds `words`, binds it and returns its mapped memory."""
    size = 4 * len(words)
    buffer = create("Buffer", 12, "IQIIIP", 0, size, 0x30, 0, 0, 0)
    memory = result("AllocateMemory", device, info(5, "QI", size + 4096, 0), 0)
    check("BindBufferMemory", device, buffer, memory, 0)
    mapped = (ctypes.c_uint32 * len(words)).from_address(result("MapMemory", device, memory, 0, size, 0))
    mapped[:] = [*words]
    write = info(35, "PIIIIPPP", descriptors, binding, 0, 1, kind, 0, pack("PQQ", buffer, 0, size), 0)
    call("UpdateDescriptorSets", device, 1, write, 0, 0)
    return mapped


def specialization(values: list[int]) -> int:
    entries = b"".join(struct.pack("IIN", at, 4 * at, 4) for at in range(len(values)))
    return pack("IPNP", len(values), raw(entries), 4 * len(values), pack(f"{len(values)}I", *values))


class Kernel:
    """The pipeline of a module, with buffers of its own."""

    def __init__(self, path: str, dispatch: Dispatch) -> None:
        # A kernel may loop for ever on input that is not meant for it.
        signal.alarm(dispatch["seconds"])
        self.dispatch = dispatch
        buffers, pushed = dispatch["buffers"], dispatch["pushed"]
        kinds = [UNIFORM_BUFFER if buffer["uniform"] else STORAGE_BUFFER for buffer in buffers]
        bindings = b"".join(struct.pack("IIIIP", at, kind, 1, COMPUTE_STAGE, 0) for at, kind in enumerate(kinds))
        set_layout = pack("P", create("DescriptorSetLayout", 32, "IIP", 0, len(kinds), raw(bindings)))
        push_range = pack("III", COMPUTE_STAGE, 0, 4 * len(pushed))
        self.layout = create("PipelineLayout", 30, "IIPIP", 0, 1, set_layout, len(pushed) > 0, push_range)
        sizes = pack("IIII", UNIFORM_BUFFER, len(kinds), STORAGE_BUFFER, len(kinds))
        pool = create("DescriptorPool", 33, "IIIP", 0, 1, 2, sizes)
        self.descriptors = result("AllocateDescriptorSets", device, info(34, "PIP", pool, 1, set_layout))
        self.mapped = [bind(self.descriptors, at, kind, buffers[at]["words"]) for at, kind in enumerate(kinds)]
        self.initial = [bytes(memory) for memory in self.mapped]

        with open(path, "rb") as file:
            code = file.read()
        start = time.process_time()
        module = create("ShaderModule", 16, "INP", 0, len(code), raw(code))
        stage = (18, 0, 0, COMPUTE_STAGE, module, raw(b"main"), specialization(dispatch["specialized"]))
        description = info(29, "I0P" + "IPIIPPP" + "PPi", 0, *stage, self.layout, 0, 0)
        self.pipeline = result("CreateComputePipelines", device, 0, 1, description, 0)
        # The driver makes its machine code at the first dispatch.
        self.run(1)
        self.creation_seconds = time.process_time() - start

    def run(self, repeats: int) -> float:
        """Dispatches `repeats` times from the initial buffers. Returns the processor time of one dispatch."""
        for memory, initial in zip(self.mapped, self.initial):
            ctypes.memmove(memory, initial, len(initial))
        command = result("AllocateCommandBuffers", device, info(40, "PII", commands, 0, 1))
        check("BeginCommandBuffer", command, info(42, "IP", 0, 0))
        call("CmdBindPipeline", command, COMPUTE_BIND_POINT, self.pipeline)
        call("CmdBindDescriptorSets", command, COMPUTE_BIND_POINT, self.layout, 0, 1, pack("P", self.descriptors), 0, 0)
        if pushed := self.dispatch["pushed"]:
            values = pack(f"{len(pushed)}I", *pushed)
            call("CmdPushConstants", command, self.layout, COMPUTE_STAGE, 0, 4 * len(pushed), values)
        for _ in range(repeats):
            call("CmdDispatch", command, self.dispatch["groups"], 1, 1)
        check("EndCommandBuffer", command)
        start = time.process_time()
        check("QueueSubmit", queue, 1, info(4, "IPPIPIP", 0, 0, 0, 1, pack("P", command), 0, 0), 0)
        check("QueueWaitIdle", queue)
        return (time.process_time() - start) / repeats


def timings(kernels: list[Kernel], rounds: int) -> list[dict[str, float]]:
    """The kernels take turns, so that a busy machine slows them alike."""
    repeats = 1
    while repeats * kernels[0].run(repeats) < SAMPLE_SECONDS:
        repeats *= 2
    samples = zip(*([kernel.run(repeats) for kernel in kernels] for _ in range(rounds)))
    return [
        {"creation_seconds": kernel.creation_seconds, "dispatch_seconds": statistics.median(seconds)}
        for kernel, seconds in zip(kernels, samples)
    ]


job = json.load(sys.stdin)
kernels = [Kernel(path, job["dispatch"]) for path in job["modules"]]
if job["rounds"]:
    print(json.dumps(timings(kernels, job["rounds"])))
else:
    print(json.dumps([[list(words) for words in kernel.mapped] for kernel in kernels]))
