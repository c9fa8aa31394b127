"""Discord's gateway and as much of its HTTP API as the bot uses."""

import asyncio
import json
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.process import PATIENCE

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
DEFERRAL, SILENCE, UPDATE = 5, 6, 7
REPLAYED = 1000  # events that a resume can replay

_ids = count(10**18)  # across gateways: a database remembers the interactions that it has seen


class Fault(NamedTuple):
    status: int
    code: int = 0
    posted: bool = False  # the message got through all the same


class Exchange:
    """One interaction and its answers. Awaiting it gives the first, a deferral apart."""

    def __init__(self, payload):
        self.payload = payload
        self.id = payload["id"]
        self.sent_at = time.perf_counter()
        self.seconds = None  # until it was acknowledged
        self.flags = 0
        self.messages = []
        self.answer = asyncio.get_running_loop().create_future()

    def __await__(self):
        return self._in_time().__await__()

    async def _in_time(self):
        async with asyncio.timeout(PATIENCE):  # or a bot that never answers would hang the tests
            return await self.answer


class Gateway:
    """`async with Gateway({server: [channel, ...]})`. A user's DM channel has the user's id."""

    def __init__(self, servers):
        self.servers = servers
        self.exchanges = {}
        self.posts = defaultdict(list)  # ordinary messages, by channel
        self.attempts = Counter()  # to post, by channel
        self.faults = {}  # by channel: an iterator of what its next posts are answered with
        self.answer_faults = {}  # the same for the first answers to its interactions
        self.expired = set()  # channels whose interactions can no longer be answered
        self.edits = defaultdict(list)  # by message, in the order in which they took effect
        self.edit_delays = deque()  # seconds for which each of the next edits is under way
        self.syncs = []
        self.logins = []
        self.resumes = 0
        self.close_codes = []
        self.connected = asyncio.Event()
        self.frames = asyncio.Queue()
        self._events = deque(maxlen=REPLAYED)
        self._sequence = count(1)
        self._nonces = {}
        self._files = {}
        self._socket = None

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{application}/{token}", self._follow_up),
                web.patch("/api/webhooks/{application}/{token}/messages/{id}", self._follow_up),
                web.post("/api/channels/{channel}/messages", self._post),
                web.get("/api/channels/{channel}/messages", self._history),
                web.patch("/api/channels/{channel}/messages/{id}", self._patch),
                web.post("/api/users/@me/channels", self._open_dm),
                web.get("/api/users/@me", self._log_in),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{application}/commands", self._sync),
                web.get("/api/applications/{application}/commands", self._commands),
                web.get("/api/gateway/bot", self._address),
                web.get("/files/{id}", self._file),
                web.get("/gateway", self._session),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What people do

    def slash(self, seat, command, /, **options):
        return self._begin(payloads.slash(next(_ids), seat, command, options))

    def press(self, seat, message, label):
        return self._begin(payloads.press(next(_ids), seat, message, label))

    def upload(self, name, data):
        """A file to give as a command's option."""
        id = str(next(_ids))
        self._files[id], url = data, f"http://127.0.0.1:{self.port}/files/{id}"
        return payloads.Upload(id, name, len(data), url, url)

    def deliver(self, exchange):
        self._dispatch("INTERACTION_CREATE", exchange.payload)

    def _begin(self, payload):
        exchange = self.exchanges[payload["id"]] = Exchange(payload)
        self.deliver(exchange)
        return exchange

    # The gateway

    async def drop(self, code=4000):
        """Close the connection. Events wait for a resume."""
        self.connected.clear()
        await self._socket.close(code=code)

    def _dispatch(self, name, data):
        sequence = next(self._sequence)
        frame = json.dumps({"op": DISPATCH, "s": sequence, "t": name, "d": data})
        self._events.append((sequence, frame))
        self.frames.put_nowait(frame)

    async def _session(self, request):
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async with asyncio.TaskGroup() as group:
            sender = None
            async for frame in socket:
                received = frame.json() if frame.type is web.WSMsgType.TEXT else {"op": None}
                if received["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif received["op"] in (IDENTIFY, RESUME):
                    self.frames = asyncio.Queue()
                    (self._identify if received["op"] == IDENTIFY else self._resume)(received["d"])
                    sender = group.create_task(_send_all(self.frames, socket))
                    self.connected.set()
            if sender:
                sender.cancel()
        self.close_codes.append(socket.close_code)
        return socket

    def _identify(self, login):
        self.logins.append(login)
        self._dispatch("READY", payloads.ready(self._url, str(len(self.logins)), self.servers))
        for id, channels in self.servers.items():
            self._dispatch("GUILD_CREATE", payloads.server(id, channels))

    def _resume(self, session):
        self.resumes += 1
        for sequence, frame in self._events:
            if sequence > session["seq"]:
                self.frames.put_nowait(frame)
        self._dispatch("RESUMED", {})

    # The HTTP API

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {payloads.TOKEN}":
            return _refusal(Fault(401))
        return _json(payloads.user(payloads.APPLICATION))

    async def _application(self, request):
        return _json(payloads.application())

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _address(self, request):
        return _json({"url": self._url, "shards": 1, "session_start_limit": {}})

    async def _commands(self, _):
        return _json([])

    async def _sync(self, request):
        self.syncs.append(await request.json())
        return _json([])

    async def _open_dm(self, request):
        id = int((await request.json())["recipient_id"])
        return _json({"id": str(id), "type": 1, "recipients": [payloads.user(id)]})

    async def _callback(self, request):
        exchange, sent = self.exchanges[request.match_info["id"]], await _body(request)
        channel = int(exchange.payload["channel_id"])
        if fault := next(self.answer_faults.get(channel, iter(())), None):
            return _refusal(fault)
        if channel in self.expired:
            return _refusal(Fault(404, 10062))
        if exchange.seconds is not None:
            return _refusal(Fault(400, 40060))
        exchange.seconds = time.perf_counter() - exchange.sent_at
        callback = {"id": exchange.id, "type": exchange.payload["type"]}
        if sent["type"] == DEFERRAL:
            exchange.flags = sent.get("data", {}).get("flags", 0)
            return _json({"interaction": callback})
        if sent["type"] == SILENCE:
            exchange.answer.set_result(exchange.payload["message"])
            return _json({"interaction": callback})
        if sent["type"] == UPDATE:
            card = exchange.payload["message"]
            message = await self._edit(card["id"], channel, sent["data"] | {"flags": card["flags"]})
            exchange.answer.set_result(message)
        else:
            message = self._answer(exchange, sent["data"])
        if "with_response" not in request.query:
            return web.Response(status=204)
        return _json(
            {
                "interaction": callback | {"response_message_id": message["id"]},
                "resource": {"type": sent["type"], "message": message},
            }
        )

    async def _follow_up(self, request):
        exchange, sent = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.seconds is None:
            return _refusal(Fault(404, 10015))
        if not exchange.messages:
            sent["flags"] = exchange.flags  # the deferral has fixed who sees it
        return _json(self._answer(exchange, sent))

    def _answer(self, exchange, sent):
        message = payloads.message(next(_ids), exchange.payload["channel_id"], sent)
        exchange.messages.append(message)
        if not exchange.answer.done():
            exchange.answer.set_result(message)
        return message

    async def _patch(self, request):
        id, channel = request.match_info["id"], request.match_info["channel"]
        return _json(await self._edit(id, channel, await _body(request)))

    async def _edit(self, id, channel, sent):
        if self.edit_delays:
            await asyncio.sleep(self.edit_delays.popleft())
        self.edits[id].append(message := payloads.message(id, channel, sent))
        return message

    def public(self, channel):
        """All that everyone sees in a channel, oldest first."""
        answers = [
            message
            for exchange in self.exchanges.values()
            for message in exchange.messages
            if message["channel_id"] == str(channel) and not message["flags"] & payloads.EPHEMERAL
        ]
        return sorted([*self.posts[channel], *answers], key=lambda message: int(message["id"]))

    async def _history(self, request):
        newest_first = self.public(int(request.match_info["channel"]))[::-1]
        return _json(newest_first[: int(request.query["limit"])])

    async def _post(self, request):
        channel, sent = int(request.match_info["channel"]), await _body(request)
        self.attempts[channel] += 1
        fault = next(self.faults.get(channel, iter(())), None)
        if fault and not fault.posted:
            return _refusal(fault)
        if sent["nonce"] not in self._nonces:
            message = self._nonces[sent["nonce"]] = payloads.message(next(_ids), channel, sent)
            self.posts[channel].append(message)
        return _refusal(fault) if fault else _json(self._nonces[sent["nonce"]])


async def _send_all(frames, socket):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await frames.get())


async def _body(request):
    try:
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read())
        return json.loads(await (await (await request.multipart()).next()).read())
    except ConnectionError:
        raise web.HTTPBadRequest from None  # the bot was killed in mid-sentence


def _json(data, status=200):
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _refusal(fault):
    return _json({"code": fault.code, "message": "Refused", "retry_after": 0.5}, fault.status)
