# The servers that `dist/bench Peers` measures beside Signalbox, and a tokenizer.
source "$here/programs/clients.sh"
PATH=$TOOLS/conda/bin:$PATH npm install --silent --ignore-scripts --prefix "$TOOLS/peers" \
  mcp-prometheus-linux-amd64@2.1.1 prometheus-mcp@1.1.3 @elastic/mcp-server-elasticsearch@0.3.1 gpt-tokenizer
chmod +x peers/node_modules/mcp-prometheus-linux-amd64/bin/*
