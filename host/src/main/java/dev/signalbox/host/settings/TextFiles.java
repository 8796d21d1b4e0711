package dev.signalbox.host.settings;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the small text files that people write. */
public final class TextFiles {
  private TextFiles() {}

  /** The UTF-8 text of a file, without a byte-order mark. */
  public static String read(Path file) {
    try {
      String text = Files.readString(file);
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (IOException e) {
      String cause =
          switch (e) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "this user may not read it";
            case CharacterCodingException _ -> "it is not UTF-8 text; save it as UTF-8";
            default -> e.getMessage();
          };
      throw new SettingsException(file + ": " + cause + ".");
    }
  }
}
