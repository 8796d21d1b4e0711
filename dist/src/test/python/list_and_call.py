"""Lists and calls tools with the Python MCP client: list_and_call.py LAUNCHER URL TOKEN."""

import asyncio
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamablehttp_client


async def check(name, transport):
    async with transport as streams, ClientSession(*streams[:2]) as session:
        await session.initialize()
        names = [tool.name for tool in (await session.list_tools()).tools]
        # The client checks structured content against the tool's output schema.
        result = await session.call_tool("query_prometheus", {"query": "count(workers)"})
        await session.call_tool("get_active_alerts", {})
        print(name, "prometheus_query" in names, result.structuredContent["series"][0]["points"][0]["value"])


async def main(launcher, url, token):
    await check("stdio", stdio_client(StdioServerParameters(command=launcher, args=["stdio"])))
    await check("http", streamablehttp_client(url, headers={"Authorization": f"Bearer {token}"}))


asyncio.run(main(*sys.argv[1:]))
