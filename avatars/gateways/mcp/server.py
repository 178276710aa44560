"""The tools, served by the SDK. Only `McpDoor` imports this, on its first request."""

import json
import logging
import threading
from importlib.metadata import version
from typing import Any

import mcp_types as types
from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import translation
from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from rest_framework.exceptions import APIException
from rest_framework.renderers import JSONRenderer

from avatars.gateways.mcp.schemas import input_schema
from avatars.gateways.mcp.tools import TOOLS, Tool
from brainhub.providers.calling import cancelled_when
from brainhub.tenants.actors import Actor
from brainhub.tenants.scope import tenant_scope
from brainhub.tenants.sockets import ANSWERING
from brainhub.web.api import error_body

logger = logging.getLogger(__name__)

INSTRUCTIONS = (
    "Avatars answer from an expert's documents, rules and cases. Find one with `list_avatars`, then `ask` it."
)


def session_manager() -> StreamableHTTPSessionManager:
    """Stateless, so that any process can answer any request."""
    server = Server(
        "brainhub",
        version=version("brainhub"),
        instructions=INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
    )
    return StreamableHTTPSessionManager(
        server, stateless=True, max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    )


async def _list_tools(context: ServerRequestContext[Any, Any], params: Any) -> types.ListToolsResult:
    has_avatar = bool(_scope(context)["actor"].avatar_id)
    tools = [
        types.Tool(
            name=name,
            description=tool.description,
            input_schema=input_schema(tool, has_avatar=has_avatar),
            annotations=types.ToolAnnotations(read_only_hint=tool.read_only, destructive_hint=False),
        )
        for name, tool in TOOLS.items()
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(
    context: ServerRequestContext[Any, Any], params: types.CallToolRequestParams
) -> types.CallToolResult:
    if not (tool := TOOLS.get(params.name)):
        raise MCPError(types.INVALID_PARAMS, f"Unknown tool. The tools are: {', '.join(TOOLS)}.")
    scope, over = _scope(context), threading.Event()
    try:
        with cancelled_when(over.is_set):
            run = database_sync_to_async(_run, thread_sensitive=False, executor=ANSWERING)
            return await run(tool, scope["actor"], scope["language"], params.arguments or {})
    finally:
        over.set()  # The SDK cancels this task when the client hangs up, but the thread has to be told.


def _scope(context: Any) -> dict[str, Any]:
    return context.request.scope


def _run(tool: Tool, actor: Actor, language: str, arguments: dict[str, Any]) -> types.CallToolResult:
    with translation.override(language), tenant_scope(actor.tenant_id):
        try:
            response = tool.call(actor, arguments)
            failed, body = response.status_code >= 400, JSONRenderer().render(response.data).decode()
        except Exception:
            logger.exception("An MCP tool failed.")  # The SDK would send the exception's words to the client.
            failed, body = True, json.dumps(error_body("server_error", str(APIException.default_detail)))
    data = json.loads(body)
    text = types.TextContent(text=data["error"]["message"] if failed else body)
    return types.CallToolResult(content=[text], structured_content=data, is_error=failed)
