# Real MCP clients: Python's mcp and LangGraph, Loki's logcli, and the npm ones on Node 24.
[ -x conda/bin/logcli ] || micromamba create -y -q -p "$TOOLS/conda" -c conda-forge mcp langgraph nodejs=24 loki-logcli
[ -x npm/node_modules/.bin/mcp-inspector ] || PATH=$TOOLS/conda/bin:$PATH npm install --silent --ignore-scripts --prefix "$TOOLS/npm" \
  @modelcontextprotocol/inspector@2.19.0 @langchain/mcp-adapters@2.0.3 @langchain/langgraph @langchain/core \
  conformance-2025@npm:@modelcontextprotocol/conformance@0.1.16 \
  conformance-2026@npm:@modelcontextprotocol/conformance@0.2.0-alpha.12
