/**
 * MCP in both eras, over the SDK's 2026 server. A request of the first era is given the fields that
 * 2026 requires, and its result loses them again. All use of the SDK is here.
 */
@NullMarked
package dev.signalbox.host.mcp;

import org.jspecify.annotations.NullMarked;
