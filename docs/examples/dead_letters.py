"""Routes dead-lettered messages with LangGraph, by what Signalbox makes of each.

    pip install mcp langgraph
    export ELASTICSEARCH_URL=... ELASTICSEARCH_API_KEY=...
    python dead_letters.py path/to/signalbox < messages.jsonl

It reads one Pub/Sub message a line, {"attributes": {"trace_id": "..."}}, and prints one decision
a line. An "index" attribute says where to look. No model is involved: put your agents in the
nodes that `action` makes.
"""

import asyncio
import json
import os
import re
import sys
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

BY_CLASS = {
    "storm": "page_on_call",
    "recurring": "run_playbook",
    "novel": "investigate",
    "unknown": "manual_review",
}
# Any other kind of error is this message's own, such as an index name that is not one.
BY_ERROR = {
    "timeout": "retry_later",
    "busy": "retry_later",
    "server_error": "retry_later",
    "unreachable": "tell_operator",
    "permission_denied": "tell_operator",
    "not_configured": "tell_operator",
    "bad_response": "tell_operator",
}


class State(TypedDict, total=False):
    attributes: dict[str, str]
    verdict: dict[str, Any]
    error: str
    decision: dict[str, Any]


def route(state: State) -> str:
    if "verdict" in state:
        return BY_CLASS[state["verdict"]["classification"]]
    kind = re.match(r"\[(\w+)]", state["error"])
    return BY_ERROR.get(kind[1] if kind else "", "manual_review")


def action(name: str):
    def decide(state: State) -> State:
        facts = state.get("verdict") or {"error": state["error"]}
        return {"decision": {"trace_id": state["attributes"].get("trace_id"), "route": name, **facts}}

    return decide


def build(session: ClientSession):
    async def triage(state: State) -> State:
        attributes = state["attributes"]
        result = await session.call_tool(
            "triage_dead_letter",
            {"trace_id": attributes.get("trace_id", ""), "index": attributes.get("index")},
        )
        if result.isError:
            return {"error": result.content[0].text}
        return {"verdict": result.structuredContent}

    graph = StateGraph(State)
    graph.add_node("triage", triage)
    graph.add_edge(START, "triage")
    names = sorted({*BY_CLASS.values(), *BY_ERROR.values()})
    for name in names:
        graph.add_node(name, action(name))
        graph.add_edge(name, END)
    graph.add_conditional_edges("triage", route, names)
    return graph.compile()


async def main(signalbox: str, *options: str) -> None:
    server = StdioServerParameters(
        command=signalbox,
        args=["stdio", *options],
        env={name: value for name, value in os.environ.items() if name.startswith(("ELASTICSEARCH_", "DLQ_"))},
    )
    async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
        await session.initialize()
        graph = build(session)
        while line := await asyncio.to_thread(sys.stdin.readline):
            if line.strip():
                state = await graph.ainvoke({"attributes": json.loads(line).get("attributes", {})})
                print(json.dumps(state["decision"]), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
