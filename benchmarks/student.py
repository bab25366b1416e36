"""A student without a browser: the same messages on the same socket."""

import json
import time
from contextlib import asynccontextmanager

import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

STRIDE = 32  # as in hands.js


class Student:
    def __init__(self, socket, slug):
        self.socket, self.slug, self.query = socket, slug, ""
        self.fragment = ""
        self.waits, self.errors, self.stage, self.page_hash = [], [], None, ""

    async def run(self, ask=None):
        """One run of the script; the stage's reply, if the page has a stage."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string = self.slug, self.query
        rerun.page_script_hash = self.page_hash
        if ask:
            rerun.fragment_id = self.fragment
            trigger = rerun.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.stage}__events"
            )
            value = ask | {"number": len(self.waits), "user": str(id(self))}
            trigger.json_trigger_value = json.dumps([{"event": "ask", "value": value}])
        start, data = time.perf_counter(), None
        await self.socket.send(message.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "script_finished"
        ):
            element = reply.delta.new_element
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            elif reply.HasField("navigation"):
                self.page_hash = reply.navigation.page_script_hash
            elif element.HasField("bidi_component"):
                self.fragment = reply.delta.fragment_id
                self.stage, data = element.bidi_component.id, element.bidi_component.bytes
            elif element.HasField("exception") or reply.HasField("page_not_found"):
                self.errors.append(str(reply)[:200])
        self.waits.append(time.perf_counter() - start)
        return data and json.loads(data)

    async def drag(self, fields, slider, target):
        """Ask for frames as the browser does: the whole track, ever more finely, for as long
        as the server agrees; and again wherever the thumb gets far from every frame it has."""
        stops, known, more = slider["stops"], set(), True
        for at in range(slider["at"], target, 1 if target > slider["at"] else -1):
            while len(known) < len(stops) and (
                more or all(abs(at - i) > STRIDE / 2 for i in known)
            ):
                missing = sorted(set(range(len(stops))) - known, key=lambda i: _priority(i, at))
                ask = {
                    "fields": fields,
                    "scene": "main",
                    "moved": slider["name"],
                    "urgent": not known,
                }
                sweep = (await self.run(ask | {"stops": [stops[i] for i in missing]}))["sweep"]
                known.update(missing[: len(sweep["frames"])])
                more = sweep["more"]
        return len(known)


def _priority(i, at):
    shifted = i + STRIDE // 2
    return STRIDE / min(shifted & -shifted, STRIDE), abs(i - at)


@asynccontextmanager
async def student(url, slug):
    address = url.replace("http", "ws") + "_stcore/stream"
    options = {"max_size": None, "compression": None, "ping_interval": None, "open_timeout": 60}
    async with websockets.connect(address, subprotocols=["streamlit"], **options) as socket:
        yield Student(socket, slug)
