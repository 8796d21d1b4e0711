package dev.signalbox.host.plugins;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.Callable;

/**
 * Takes a plugin's JDBC drivers out of the JDK's registry, which would keep its classes for ever.
 * The registry lets only a driver's own loader do that, so {@link JarLoader} defines this class
 * anew, and it may use the JDK alone.
 */
public final class DriverRelease implements Callable<Boolean> {
  @Override
  public Boolean call() throws SQLException {
    // The first listing may itself load and register drivers.
    var _ = DriverManager.getDrivers();
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (Objects.equals(driver.getClass().getClassLoader(), getClass().getClassLoader())) {
        DriverManager.deregisterDriver(driver);
      }
    }
    return true;
  }
}
