package dev.signalbox.host.mcp;

import dev.signalbox.host.call.Progress;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.render.Result;
import java.util.Map;

/** Where tool calls go: to the dispatcher, or first to whatever counts and limits them. */
public interface ToolCalls {
  Result call(Caller caller, String tool, Map<?, ?> arguments, Progress progress);
}
