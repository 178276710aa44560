import asyncio
import socket
import threading
import time

import pytest
import uvicorn
from a2a import types
from a2a.helpers.proto_helpers import new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from starlette.applications import Starlette


class Forecaster(AgentExecutor):
    """An agent on the SDK's own server. `instead` is a response that takes the place of all that it would say."""

    def __init__(self, url):
        self.url, self.card = url, types.AgentCard()
        self.reset()
        handler = DefaultRequestHandler(agent_executor=self, task_store=InMemoryTaskStore(), agent_card=self.card)
        routes = [
            *create_agent_card_routes(self.card),
            *create_jsonrpc_routes(handler, "/rpc", enable_v0_3_compat=True),
            *create_rest_routes(handler, path_prefix="/rest"),
        ]
        self.app = Starlette(routes=routes)

    def reset(self):
        self.says, self.asks, self.instead, self.heard, self.headers = "Sunny, and 21 degrees.", "", None, [], []
        examples = ["What is the weather tomorrow?", "Will it rain today?", "明天天气怎么样？"]
        skill = types.AgentSkill(id="forecast", name="Forecast", description="Weather forecasts.", examples=examples)
        way = types.AgentInterface(url=f"{self.url}/rpc", protocol_binding="JSONRPC", protocol_version="1.0")
        self.card.CopyFrom(
            types.AgentCard(
                name="Forecaster", description="Knows the weather.", skills=[skill], supported_interfaces=[way]
            )
        )

    async def serve(self, scope, receive, send):
        self.headers.append({name.decode(): value.decode() for name, value in scope["headers"]})
        await (self.instead or self.app)(scope, receive, send)

    async def execute(self, context, event_queue):
        self.heard.append((context.get_user_input(), context.context_id, context.task_id))
        if not self.asks:
            await event_queue.enqueue_event(new_text_message(self.says, context_id=context.context_id))
            return
        task = TaskUpdater(event_queue, context.task_id, context.context_id)
        if context.current_task:
            await task.add_artifact([types.Part(text=self.says)])
            await task.complete()
        else:
            await event_queue.enqueue_event(new_task_from_user_message(context.message))
            await task.requires_input(task.new_agent_message([types.Part(text=self.asks)]))

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


@pytest.fixture(scope="module")
def _forecaster():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        agent = Forecaster(f"http://127.0.0.1:{listener.getsockname()[1]}")
        server = uvicorn.Server(uvicorn.Config(agent.serve, interface="asgi3", lifespan="off", log_config=None))
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield agent
        server.should_exit = True
        thread.join()


@pytest.fixture
def forecaster(_forecaster, settings):
    settings.BRAINHUB_ALLOW_PRIVATE_ADDRESSES = True
    _forecaster.reset()
    return _forecaster
