# The name is also a source type: set @URL@, or list a source with "type: @NAME@".
plugin: @NAME@
version: 1.0.0
tools:
  - name: @TOOL@
    description: Whether the backend says that it is healthy.
    arguments:
      component: {type: string, description: One component to ask about, optional: true}
    get: /health?component={{component}}
    # To answer with a part of the reply, add a JSON pointer:
    # pick: /status
