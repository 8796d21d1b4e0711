/** What a plugin's tests use: the real host in the test's own process, and a fake upstream. */
@NullMarked
package dev.signalbox.testkit;

import org.jspecify.annotations.NullMarked;
