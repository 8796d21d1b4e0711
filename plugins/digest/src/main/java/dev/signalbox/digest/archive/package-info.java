/**
 * The stored data. An engine supplies connections, transactions and locks; each table's class holds
 * its SQL, which is the same for both engines.
 */
@NullMarked
package dev.signalbox.digest.archive;

import org.jspecify.annotations.NullMarked;
